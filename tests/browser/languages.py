from playwright.sync_api import expect

#: As the page finds it when another tab has chosen a language.
CHOOSE = """(language) => {
    const key = "dama:settings";
    const chosen = JSON.parse(localStorage[key] ?? "{}");
    localStorage[key] = JSON.stringify({ version: 1, ...chosen, language });
    dispatchEvent(new StorageEvent("storage", { key }));
}"""


def in_each_language(visitor, script):
    """All that `script` lists on the present screen, in any language."""
    found = []
    for language in ("ar", "tr", "en"):
        visitor.page.evaluate(CHOOSE, language)
        expect(visitor.page.locator("html")).to_have_attribute("lang", language)
        visitor.settle()
        found += (f"{language}: {each}" for each in visitor.page.evaluate(script))
    return found
