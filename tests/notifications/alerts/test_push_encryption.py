"""The values are those of the example in RFC 8291, section 5."""

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

from games.notifications.alerts import push_encryption

pytestmark = pytest.mark.standalone

TEXT = b"When I grow up, I want to be a watermelon"
DEVICE_KEY = "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
AUTH_KEY = "BTBZMqHH6r4Tts7J_aSIgg"
SENDER_PRIVATE_KEY = "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"
SALT = "DGv6ra1nlYgDCS1FRnbzlw"
BODY = (
    "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27ml"
    "mlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPT"
    "pK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
)


def test_the_rfcs_example_comes_out_byte_for_byte(monkeypatch):
    key = ec.derive_private_key(int.from_bytes(decode(SENDER_PRIVATE_KEY)), ec.SECP256R1())
    monkeypatch.setattr(push_encryption, "_new_key_and_salt", lambda: (key, decode(SALT)))

    assert encode(push_encryption.encrypt(TEXT, DEVICE_KEY, AUTH_KEY)) == BODY


def test_each_message_has_a_salt_and_a_key_of_its_own():
    first, second = (push_encryption.encrypt(TEXT, DEVICE_KEY, AUTH_KEY) for _ in range(2))

    assert first[:16] != second[:16]
    assert first[21:86] != second[21:86]


@pytest.mark.parametrize(
    ("device_key", "auth_key"),
    [("", AUTH_KEY), (encode(b"\x04" + bytes(64)), AUTH_KEY), (DEVICE_KEY, AUTH_KEY[:-2])],
    ids=["no key", "off the curve", "short auth key"],
)
def test_keys_that_are_not_a_devices_are_refused(device_key, auth_key):
    with pytest.raises(ValueError):
        push_encryption.encrypt(TEXT, device_key, auth_key)
