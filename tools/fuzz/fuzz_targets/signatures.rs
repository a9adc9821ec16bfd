//! Any bytes as keys and signatures. The fuzzer will not find a valid one, so all must be refused.
#![no_main]

use sphincs_haraka::*;

fn check<P: ParameterSet>(bytes: &[u8]) {
    let stretched =
        |len: usize| bytes.iter().copied().chain([1]).cycle().take(len).collect::<Vec<_>>();
    let (public_len, signature_len) =
        (size_of::<P::PublicKeyBytes>(), size_of::<P::SignatureBytes>());
    assert_eq!(VerifyingKey::<P>::try_from(bytes).is_ok(), bytes.len() == public_len);
    assert_eq!(Signature::<P>::try_from(bytes).is_ok(), bytes.len() == signature_len);

    let key = VerifyingKey::<P>::try_from(&stretched(public_len)[..]).unwrap();
    assert_eq!(key.to_bytes().as_ref(), stretched(public_len));
    assert!(key.verify(bytes, &stretched(signature_len)[..].try_into().unwrap()).is_err());
}

/// Random bytes would not get past HORST, so this changes a valid signature.
fn damage_sphincs256(bytes: &[u8]) {
    use sphincs256::{Signature, SigningKey, VerifyingKey};
    static SIGNED: std::sync::LazyLock<(VerifyingKey, Signature)> =
        std::sync::LazyLock::new(|| {
            let key = SigningKey::try_from(&[7; 1088][..]).unwrap();
            (key.verifying_key(), key.sign(b"message"))
        });
    assert_eq!(SigningKey::try_from(bytes).is_ok(), bytes.len() == 1088);
    assert_eq!(VerifyingKey::try_from(bytes).is_ok(), bytes.len() == 1056);
    assert_eq!(Signature::try_from(bytes).is_ok(), bytes.len() == 41_000);
    let ((key, signature), mut changed) = (&*SIGNED, SIGNED.1.to_bytes());
    for &[low, high, difference] in bytes.as_chunks().0 {
        changed[usize::from(u16::from_le_bytes([low, high])) % 41_000] ^= difference;
    }
    let changed = Signature::try_from(&changed[..]).unwrap();
    assert_eq!(key.verify(b"message", &changed).is_ok(), changed == *signature);
}

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| {
    let (choice, bytes) = input;
    // An import of the right length generates a key, which only a fast set can afford here.
    let import = |bytes: &[u8]| {
        assert!(SigningKey::<Haraka128fSimple>::try_from(bytes).is_err());
        assert!(SigningKey::<Haraka128fSimple>::try_from(&bytes[..bytes.len().min(64)]).is_err());
    };
    let checks = [
        check::<Haraka128sSimple>,
        check::<Haraka128fSimple>,
        check::<Haraka192sSimple>,
        check::<Haraka192fSimple>,
        check::<Haraka256sSimple>,
        check::<Haraka256fSimple>,
        check::<Haraka128sRobust>,
        check::<Haraka128fRobust>,
        check::<Haraka192sRobust>,
        check::<Haraka192fRobust>,
        check::<Haraka256sRobust>,
        check::<Haraka256fRobust>,
        import,
        damage_sphincs256,
    ];
    checks[usize::from(choice) % checks.len()](bytes);
});
