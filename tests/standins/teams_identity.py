"""Microsoft's sign-in services: the keys that sign activities, and the bot's access tokens."""

import time
from uuid import uuid4

import jwt
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

APP_ID = "0b0b0b0b-1111-4222-8333-444444444444"
APP_PASSWORD = "secret-for-tests"
TENANT = "7e7e7e7e-1111-4222-8333-444444444444"
ISSUER = "https://api.botframework.com"


def new_key():
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


class Identity:
    def __init__(self):
        self.access_tokens = set()
        self.rotate()

    def rotate(self):
        """Sign with a new key from now on, and withdraw the old one."""
        self._key, self._key_id = new_key(), uuid4().hex
        self._signed = {}

    def sign(self, service_url, *, key=None, key_id=None, **claims):
        now = int(time.time())
        usual = {"iss": ISSUER, "aud": APP_ID, "serviceurl": service_url}
        claims = usual | {"nbf": now - 5, "exp": now + 3600} | claims
        return jwt.encode(claims, key or self._key, "RS256", {"kid": key_id or self._key_id})

    def usual_token(self, service_url):
        """Reused for ten minutes, as signing would otherwise dominate a load trial."""
        period = (service_url, time.time() // 600)
        if period not in self._signed:
            self._signed[period] = self.sign(service_url)
        return self._signed[period]

    async def metadata(self, request):
        return web.json_response({"issuer": ISSUER, "jwks_uri": str(request.url.parent / "keys")})

    async def keys(self, request):
        key = RSAAlgorithm.to_jwk(self._key.public_key(), as_dict=True)
        key |= {"kid": self._key_id, "endorsements": ["msteams", "webchat"]}
        return web.json_response({"keys": [key]})

    async def token(self, request):
        form = await request.post()
        for is_right, status, code in (
            (request.match_info["tenant"] == TENANT, 400, 90002),
            (form.get("grant_type") == "client_credentials", 400, 70003),
            (form.get("scope") == f"{ISSUER}/.default", 400, 70011),
            (form.get("client_id") == APP_ID, 400, 700016),
            (form.get("client_secret") == APP_PASSWORD, 401, 7000215),
        ):
            if not is_right:
                return web.json_response({"error_codes": [code]}, status=status)
        token = uuid4().hex
        self.access_tokens.add(token)
        return web.json_response({"access_token": token, "expires_in": 3599})
