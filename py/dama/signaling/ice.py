"""The STUN and TURN servers that a browser should try, with TURN credentials that expire."""

import hmac
import secrets
from base64 import b64encode

from dama.online.wire import Message
from dama.signaling.settings import ServiceSettings


def ice_servers(settings: ServiceSettings, now: float) -> list[Message]:
    """A value for `RTCConfiguration.iceServers`, in the scheme of coturn's `use-auth-secret`."""
    servers: list[Message] = []
    if settings.stun_urls:
        servers.append({"urls": settings.stun_urls})
    if settings.turn_urls:
        username = f"{int(now) + settings.turn_seconds}:{secrets.token_hex(4)}"
        signature = hmac.digest(settings.turn_secret.encode(), username.encode(), "sha1")
        credential = b64encode(signature).decode()
        servers.append({"urls": settings.turn_urls, "username": username, "credential": credential})
    return servers
