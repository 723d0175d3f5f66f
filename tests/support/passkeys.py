"""A device with one passkey, which answers prompts as a browser would."""

import hashlib
import json
import os

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import (
    Aaguid,
    AttestationObject,
    AttestedCredentialData,
    AuthenticatorData,
    CollectedClientData,
)

from accounts import passkeys
from accounts.models import PasskeyHandle

HOST = "games.example.org"
FLAG = AuthenticatorData.FLAG


class Device:
    def __init__(self):
        self.key, self.id = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.origin, self.flags = f"https://{HOST}", FLAG.UP | FLAG.UV

    def create(self, options):
        options = options["publicKey"]
        self.handle = options["user"]["id"]
        public_key = ES256.from_cryptography_key(self.key.public_key())
        credential = AttestedCredentialData.create(Aaguid.NONE, self.id, public_key)
        data = AuthenticatorData.create(_hash(options["rp"]["id"]), self.flags | FLAG.AT, 0, credential)
        client = CollectedClientData.create("webauthn.create", options["challenge"], self.origin)
        return self._answer(
            clientDataJSON=client, attestationObject=AttestationObject.create("none", data, {})
        )

    def get(self, options):
        options = options["publicKey"]
        data = AuthenticatorData.create(_hash(options["rpId"]), self.flags, 0)
        client = CollectedClientData.create("webauthn.get", options["challenge"], self.origin)
        signature = self.key.sign(data + client.hash, ec.ECDSA(hashes.SHA256()))
        return self._answer(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _answer(self, **parts):
        response = {name: websafe_encode(value) for name, value in parts.items()} | {
            "userHandle": self.handle
        }
        name = websafe_encode(self.id)
        return json.dumps({"type": "public-key", "id": name, "rawId": name, "response": response})


def give_passkey(user, name=""):
    """The device, whose `row` is the stored passkey."""
    handle, _ = PasskeyHandle.objects.get_or_create(user=user, defaults={"value": f"user{user.pk:08}"})
    options = {"rp": {"id": HOST}, "user": {"id": handle.value}, "challenge": "AAAA"}
    device = Device()
    passkeys.add(user, json.loads(device.create({"publicKey": options})), name)
    device.row = passkeys.of(user).last()
    return device


def _hash(host):
    return hashlib.sha256(host.encode()).digest()
