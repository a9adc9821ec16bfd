//! Keys and signatures in `serde`: their bytes, as hex digits in a format for people.

use crate::parameters::{Bytes, MAX_N, ParameterSet};
use crate::signature_bytes::Signature;
use crate::signing_key::{Secret, SigningKey};
use crate::verifying_key::VerifyingKey;
use serdect::array::{deserialize_hex_or_bin, serialize_hex_lower_or_bin};
use serdect::serde::de::Error;
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Reads a `T` through a `buffer` of exactly its size.
fn read<'de, D: Deserializer<'de>, T: for<'a> TryFrom<&'a [u8]>>(
    deserializer: D,
    buffer: &mut [u8],
    what: &str,
) -> Result<T, D::Error> {
    // Too few hex digits give a short slice, which the conversion refuses.
    T::try_from(deserialize_hex_or_bin(buffer, deserializer)?)
        .map_err(|_| D::Error::custom(format_args!("not a {what} of this parameter set")))
}

impl<P: ParameterSet> Serialize for VerifyingKey<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_hex_lower_or_bin(&self.to_bytes(), serializer)
    }
}

impl<'de, P: ParameterSet> Deserialize<'de> for VerifyingKey<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, &mut [0; 2 * MAX_N][..2 * P::PARAMETERS.n], "public key")
    }
}

impl<P: ParameterSet> Serialize for SigningKey<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = &mut Secret([0; 4 * MAX_N]).0[..4 * P::PARAMETERS.n];
        self.write_bytes(bytes);
        serialize_hex_lower_or_bin(&bytes, serializer)
    }
}

impl<'de, P: ParameterSet> Deserialize<'de> for SigningKey<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, &mut Secret([0; 4 * MAX_N]).0[..4 * P::PARAMETERS.n], "secret key")
    }
}

impl<P: ParameterSet> Serialize for Signature<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_hex_lower_or_bin(self, serializer)
    }
}

impl<'de, P: ParameterSet> Deserialize<'de> for Signature<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut buffer = P::SignatureBytes::ZERO;
        read(deserializer, buffer.as_mut(), "signature")
    }
}
