//! `AeadBatch`, on packets that each lie in one buffer.

use super::aeads::{aead, cipher, forge};
use super::packets::mixed_batches;
use crate::shape::Placed;
use crate::{Case, Shape, backends};
use aead::Nonce;
use aead_batch::{AeadBatch, Packet};
use aes_round::__internal::{Backend, WithBackend};

/// Single calls, and batches of each kind of packet.
pub fn batch_aead<A: AeadBatch + WithBackend>(cases: &[Case], shape: &Shape) {
    aead::<A>(cases, shape);
    for backend in backends() {
        datagrams::<A>(backend, cases, shape);
        mixed_batches::<A>(backend, cases, shape);
    }
}

struct Datagram<A: AeadBatch> {
    cipher: A,
    nonce: Nonce<A>,
    header_len: usize,
    bytes: Placed,
}

impl<A: AeadBatch + WithBackend> Datagram<A> {
    fn new(backend: Backend, case: &Case, bytes: &[u8], shape: &Shape) -> Self {
        let (nonce, header_len) = (case.array("nonce"), case["ad"].len());
        Self { cipher: cipher(backend, case), nonce, header_len, bytes: shape.place(bytes) }
    }

    fn packet(&mut self) -> Packet<'_, A> {
        Packet::from_datagram(&self.cipher, &self.nonce, &mut self.bytes, self.header_len)
    }
}

fn laid_out(case: &Case, message: &str) -> Vec<u8> {
    [&case["ad"], &case[message], &case["tag"]].concat()
}

/// Both batch calls, with forgeries and with datagrams that are too short.
pub fn datagrams<A: AeadBatch + WithBackend>(backend: Backend, cases: &[Case], shape: &Shape) {
    let unsealed = |case: &Case| {
        let bytes = [&case["ad"], &case["plaintext"], &vec![0xa5; case["tag"].len()]].concat();
        Datagram::<A>::new(backend, case, &bytes, shape)
    };
    let mut sent: Vec<_> = cases.iter().map(unsealed).collect();
    A::encrypt_batch(sent.iter_mut().map(Datagram::packet)).unwrap();
    for (datagram, case) in sent.iter().zip(cases) {
        assert_eq!(*datagram.bytes, laid_out(case, "ciphertext"), "{backend:?} {case:?}");
    }

    let mut rng = shape.rng();
    for faults in [0, 3] {
        let arrive = |case: &Case| {
            let field = *rng.choice(&["key", "nonce", "ad", "ciphertext", "tag"]).unwrap();
            let faulty = rng.u8(..8) < faults;
            let (case, mut bytes) = (&mut case.clone(), laid_out(case, "ciphertext"));
            if faulty && (case[field].is_empty() || rng.u8(..4) == 0) {
                bytes.truncate(rng.usize(..case["ad"].len() + case["tag"].len()));
            } else if faulty {
                *case = forge(case, field, rng.usize(..8 * case[field].len()));
                bytes = laid_out(case, "ciphertext");
            }
            (Datagram::<A>::new(backend, case, &bytes, shape), faulty.then_some(bytes))
        };
        let (mut received, faulty): (Vec<_>, Vec<_>) = cases.iter().map(arrive).unzip();
        let results = A::decrypt_batch(received.iter_mut().map(Datagram::packet));
        let results: Vec<_> = results.map(|result| result.ok().map(|text| text.to_vec())).collect();
        assert_eq!(results.len(), cases.len());
        for (i, (case, faulty)) in cases.iter().zip(faulty).enumerate() {
            let plaintext = faulty.is_none().then_some(&case["plaintext"]);
            assert_eq!(results[i].as_deref(), plaintext, "{backend:?} {case:?}");
            let left = faulty.unwrap_or_else(|| laid_out(case, "plaintext"));
            assert_eq!(*received[i].bytes, left, "{backend:?} {case:?}");
        }
    }
}
