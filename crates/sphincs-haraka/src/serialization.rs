//! Keys and signatures in `serde`: their bytes, as hex digits in a format for people.

use crate::parameters::{Bytes, MAX_N, ParameterSet};
use crate::signature_bytes::Signature;
use crate::signing_key::{Secret, SigningKey};
use crate::verifying_key::VerifyingKey;
use core::fmt;
use serdect::array::{deserialize_hex_or_bin, serialize_hex_lower_or_bin};
use serdect::serde::de::{Error, Visitor, value::StrDeserializer};
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Reads a `T` through a `buffer` of exactly its size.
fn read<'de, D: Deserializer<'de>, T: for<'a> TryFrom<&'a [u8]>>(
    deserializer: D,
    buffer: &mut [u8],
    what: &str,
) -> Result<T, D::Error> {
    // A buffered value, as in a flattened struct or most enums, claims to be for people whatever
    // its format was. So this is only a hint, and the visitor takes both forms.
    if deserializer.is_human_readable() {
        deserializer.deserialize_str(Fill(buffer))?;
    } else {
        deserializer.deserialize_byte_buf(Fill(buffer))?;
    }
    T::try_from(buffer)
        .map_err(|_| D::Error::custom(format_args!("not a {what} of this parameter set")))
}

/// Fills a buffer from hex digits or from bytes. Its errors never quote them.
struct Fill<'a>(&'a mut [u8]);

impl Visitor<'_> for Fill<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} hex digits, or a byte string of {} bytes", 2 * self.0.len(), self.0.len())
    }

    fn visit_str<E: Error>(self, digits: &str) -> Result<(), E> {
        if digits.len() != 2 * self.0.len() {
            return Err(E::invalid_length(digits.len(), &self));
        }
        // It decodes in constant time.
        deserialize_hex_or_bin(self.0, StrDeserializer::new(digits)).map(drop)
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<(), E> {
        if bytes.len() != self.0.len() {
            return Err(E::invalid_length(bytes.len(), &self));
        }
        self.0.copy_from_slice(bytes);
        Ok(())
    }

    /// An owned string or buffer is ours to free, and so ours to wipe.
    #[cfg(feature = "alloc")]
    fn visit_string<E: Error>(self, digits: alloc::string::String) -> Result<(), E> {
        self.visit_str(&zeroize::Zeroizing::new(digits))
    }

    #[cfg(feature = "alloc")]
    fn visit_byte_buf<E: Error>(self, bytes: alloc::vec::Vec<u8>) -> Result<(), E> {
        self.visit_bytes(&zeroize::Zeroizing::new(bytes))
    }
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
        if !serializer.is_human_readable() {
            return serializer.serialize_bytes(bytes);
        }
        // `serdect` lets the serializer collect the digits, which most do in a `String` that is not wiped.
        let digits = &mut Secret([0; 8 * MAX_N]).0;
        serializer
            .serialize_str(base16ct::lower::encode_str(bytes, digits).expect("they have room"))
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
