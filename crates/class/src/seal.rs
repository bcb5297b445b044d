//! NaCl's `crypto_box` over JSON. A sealed message is a random nonce and then the box.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use crypto_box::aead::rand_core::RngCore;
use crypto_box::aead::{Aead, AeadCore, OsRng};
use crypto_box::{SalsaBox, SecretKey};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) const KEY_BYTES: usize = 32;
const NONCE_BYTES: usize = 24;
/// JSON is padded with spaces to a multiple of this, so that its length does not give away the digits of a bid.
const BLOCK: usize = 512;

pub(crate) type PublicKey = [u8; KEY_BYTES];

#[derive(Clone, Serialize, Deserialize)]
pub struct Secret([u8; KEY_BYTES]);

/// What two keys share.
pub(crate) struct Channel(SalsaBox);

pub fn random() -> u64 {
    OsRng.next_u64()
}

pub(crate) fn spell(bytes: &[u8]) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

pub(crate) fn read_key(text: &str) -> Option<PublicKey> {
    BASE64_URL_SAFE_NO_PAD.decode(text).ok()?.try_into().ok()
}

/// It is different for each sealed message, and cannot be changed without breaking the seal.
pub(crate) fn nonce_of(sealed: &[u8]) -> String {
    spell(&sealed[..NONCE_BYTES])
}

impl Secret {
    pub fn generate() -> Secret {
        Secret(SecretKey::generate(&mut OsRng).to_bytes())
    }

    pub(crate) fn public(&self) -> PublicKey {
        SecretKey::from(self.0).public_key().to_bytes()
    }

    pub(crate) fn channel(&self, other: PublicKey) -> Channel {
        Channel(SalsaBox::new(&other.into(), &self.0.into()))
    }
}

impl Channel {
    pub(crate) fn seal(&self, message: &impl Serialize) -> Vec<u8> {
        let mut plain = serde_json::to_vec(message).expect("plain data has a JSON form");
        plain.resize(plain.len().next_multiple_of(BLOCK), b' ');
        let nonce = SalsaBox::generate_nonce(&mut OsRng);
        [&nonce[..], &self.0.encrypt(&nonce, &plain[..]).expect("a vector has room for the tag")].concat()
    }

    /// None for anything that was not sealed in this channel, or is of another type.
    pub(crate) fn open<T: DeserializeOwned>(&self, sealed: &[u8]) -> Option<T> {
        let (nonce, rest) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        serde_json::from_slice(&self.0.decrypt(&(*nonce).into(), rest).ok()?).ok()
    }
}
