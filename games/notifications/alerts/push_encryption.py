"""Encrypting a Web Push message for one device (RFC 8291).

The usual library, http-ece, has no wheel, so installing it would need build tools.
"""

import os
import struct

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode

AUTH_KEY_BYTES = 16
SALT_BYTES = 16
RECORD_BYTES = 4096
"""A message is one record. Push services need accept no more than this."""
LAST_RECORD_MARK = b"\x02"


def encrypt(payload: bytes, device_key: str, auth_key: str) -> bytes:
    """The body of the request. Raises `ValueError` if the keys are not a device's."""
    device, auth = urlsafe_base64_decode(device_key), urlsafe_base64_decode(auth_key)
    if len(auth) != AUTH_KEY_BYTES:
        raise ValueError("The auth key has the wrong length.")
    private_key, salt = _new_key_and_salt()
    sender = private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    shared = private_key.exchange(
        ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), device)
    )
    secret = HKDF(SHA256(), 32, salt=auth, info=b"WebPush: info\0" + device + sender).derive(shared)
    key = HKDF(SHA256(), 16, salt=salt, info=b"Content-Encoding: aes128gcm\0").derive(secret)
    nonce = HKDF(SHA256(), 12, salt=salt, info=b"Content-Encoding: nonce\0").derive(secret)
    header = salt + struct.pack("!IB", RECORD_BYTES, len(sender)) + sender
    return header + AESGCM(key).encrypt(nonce, payload + LAST_RECORD_MARK, None)


def _new_key_and_salt() -> tuple[ec.EllipticCurvePrivateKey, bytes]:
    """For one message only, since AES-GCM must never use a key and a nonce twice."""
    return ec.generate_private_key(ec.SECP256R1()), os.urandom(SALT_BYTES)
