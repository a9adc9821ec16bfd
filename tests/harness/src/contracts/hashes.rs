use crate::{Case, Shape, backends};
use aes_round::__internal::WithBackend;
use digest::array::Array;
use digest::common::hazmat::SerializableState;
use digest::{Digest, FixedOutputReset};
use hmac::{EagerHash, Hmac, KeyInit, Mac};
use perm_hash::{DigestMany, FixedHash, LengthMismatch, Permutation};

/// One field of every case, end to end.
pub(crate) fn column(cases: &[Case], field: &str) -> Vec<u8> {
    cases.iter().flat_map(|case| &case[field]).copied().collect()
}

/// Both directions, single and batched.
pub fn permutation<P: Permutation<N>, const N: usize>(cases: &[Case], shape: &Shape) {
    let (inputs, outputs) = (column(cases, "input"), column(cases, "output"));
    for backend in backends() {
        let mut states = shape.place(&inputs);
        P::permute_many_on(backend, states.as_chunks_mut().0);
        assert_eq!(*states, outputs, "permute_many on {backend:?}");
        P::invert_many_on(backend, states.as_chunks_mut().0);
        assert_eq!(*states, inputs, "invert_many on {backend:?}");

        for (state, case) in states.as_chunks_mut().0.iter_mut().zip(cases) {
            P::permute_on(backend, state);
            assert_eq!(*state, case["output"], "permute on {backend:?}");
            P::invert_on(backend, state);
            assert_eq!(*state, case["input"], "invert on {backend:?}");
        }
    }
}

/// Single and batched, and with too many outputs.
pub fn fixed_hash<H: FixedHash<N>, const N: usize>(cases: &[Case], shape: &Shape) {
    let inputs = shape.place(&column(cases, "input"));
    let inputs = inputs.as_chunks().0;
    for backend in backends() {
        for (input, case) in inputs.iter().zip(cases) {
            assert_eq!(H::hash_on(backend, input), case["output"], "hash on {backend:?}");
        }
        assert_batch(cases, shape, |outputs| H::hash_many_on(backend, inputs, outputs), backend);
    }
}

/// `batch` must write each case's "output", and refuse any other number of outputs untouched.
pub(crate) fn assert_batch(
    cases: &[Case],
    shape: &Shape,
    batch: impl Fn(&mut [[u8; 32]]) -> Result<(), LengthMismatch>,
    backend: impl std::fmt::Debug,
) {
    let mut outputs = shape.blank(32 * cases.len());
    batch(outputs.as_chunks_mut().0).unwrap();
    assert_eq!(*outputs, column(cases, "output"), "batch on {backend:?}");

    for count in [cases.len() + 1].into_iter().chain(cases.len().checked_sub(1)) {
        let mut outputs = vec![[7; 32]; count];
        assert_eq!(batch(&mut outputs), Err(LengthMismatch));
        assert_eq!(outputs, vec![[7; 32]; count]);
    }
}

/// Each case as a `Digest`.
pub fn digest<H>(cases: &[Case], shape: &Shape)
where
    H: Digest + FixedOutputReset + SerializableState + WithBackend,
{
    for backend in backends() {
        for case in cases {
            assert_digest(H::new(), |hasher| hasher.with_backend(backend), case, shape, backend);
        }
    }
}

/// Whole; then after a reset, in pieces with the state serialized between them.
pub(crate) fn assert_digest<H: Digest + FixedOutputReset + SerializableState>(
    hasher: H,
    onto_backend: impl Fn(H) -> H,
    case: &Case,
    shape: &Shape,
    backend: impl std::fmt::Debug,
) {
    let mut hasher = onto_backend(hasher).chain_update(shape.place(&case["input"]));
    assert_eq!(hasher.finalize_reset()[..], case["output"], "{backend:?} {case:?}");
    for piece in shape.pieces(&case["input"]) {
        hasher = onto_backend(H::deserialize(&hasher.chain_update(piece).serialize()).unwrap());
    }
    assert_eq!(hasher.finalize()[..], case["output"], "pieces on {backend:?} {case:?}");
}

/// Each case as a `Digest`, and all of them as one batch: bare, after a prefix and under a key.
pub fn digest_many<H: DigestMany + EagerHash + FixedOutputReset + SerializableState>(
    cases: &[Case],
    shape: &Shape,
) {
    digest::<H>(cases, shape);
    let messages: Vec<_> = cases.iter().map(|case| shape.place(&case["input"])).collect();
    for backend in backends() {
        let many = |outputs: &mut _| {
            H::digest_many_on(backend, &messages, Array::cast_slice_from_core_mut(outputs))
        };
        assert_batch(cases, shape, many, backend);
    }
    let mut rng = shape.rng();
    let prefix: Vec<_> = (0..rng.usize(..100)).map(|_| rng.u8(..)).collect();
    prefixed_batches::<H>(&prefix, &messages, shape);
}

/// `finalize_many` against single calls, and `hmac_many` against the crate `hmac`.
pub fn prefixed_batches<H: DigestMany + EagerHash>(
    prefix: &[u8],
    messages: &[impl AsRef<[u8]>],
    shape: &Shape,
) {
    let expect = |output: &dyn Fn(&[u8]) -> Vec<u8>| -> Vec<_> {
        let case = |message: &_| {
            let mut case = Case::default();
            case.set("output", output(AsRef::as_ref(message)));
            case
        };
        messages.iter().map(case).collect()
    };
    let keyed = <Hmac<H> as KeyInit>::new_from_slice(prefix).unwrap();
    let digests = expect(&|message| H::digest([prefix, message].concat()).to_vec());
    let tags =
        expect(&|message| keyed.clone().chain_update(message).finalize().as_bytes().to_vec());
    for backend in backends() {
        let hasher = H::new().with_backend(backend).chain_update(prefix);
        let many = |outputs: &mut _| {
            hasher.finalize_many(messages, Array::cast_slice_from_core_mut(outputs))
        };
        assert_batch(&digests, shape, many, (backend, prefix));
        let many = |outputs: &mut [[u8; 32]]| {
            let mut tags: Vec<_> = outputs.iter().map(|&bytes| bytes.into()).collect();
            let outcome = H::hmac_many_on(backend, &shape.place(prefix), messages, &mut tags);
            outputs.iter_mut().zip(tags).for_each(|(output, tag)| output.copy_from_slice(&tag));
            outcome
        };
        assert_batch(&tags, shape, many, (backend, prefix));
    }
}
