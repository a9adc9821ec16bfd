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
    ];
    checks[usize::from(choice) % checks.len()](bytes);
});
