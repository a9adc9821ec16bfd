//! Seals and opens bursts of packets for several connections, one batch call for each burst.

use anyhow::{Result, ensure};
use rocca::aead::{Generate, Key, Nonce, Tag};
use rocca::{AeadMany, KeyInit, Packet, RoccaS};

/// What travels. The header is authenticated but not secret.
struct Datagram {
    /// The connection, then its big-endian packet counter.
    header: [u8; 9],
    payload: Vec<u8>,
    tag: Tag<RoccaS>,
}

/// Each connection has its own key, so its counter is a unique nonce. The other direction of a
/// connection needs another key.
fn packets<'a>(ciphers: &'a [RoccaS], burst: &'a mut [Datagram]) -> Vec<Packet<'a, RoccaS>> {
    let packet = |Datagram { header, payload, tag }: &'a mut Datagram| {
        let mut nonce = Nonce::<RoccaS>::default();
        nonce[8..].copy_from_slice(&header[1..]);
        Packet::new(&ciphers[usize::from(header[0])], &nonce, header, payload, tag)
    };
    burst.iter_mut().map(packet).collect()
}

fn main() -> Result<()> {
    let ciphers = [(); 3].map(|()| RoccaS::new(&Key::<RoccaS>::generate()));
    let mut counters = [0_u64; 3];

    for round in 0..4 {
        let payload = |i: usize| vec![i as u8; [40, 576, 40, 1500][i % 4]];
        let datagram = |i: usize| {
            let connection = i % ciphers.len();
            let mut header = [connection as u8; 9];
            header[1..].copy_from_slice(&counters[connection].to_be_bytes());
            counters[connection] += 1;
            Datagram { header, payload: payload(i), tag: Default::default() }
        };
        let mut burst: Vec<_> = (0..32).map(datagram).collect();
        RoccaS::encrypt_many(&mut packets(&ciphers, &mut burst))?;

        // The network damages a few.
        burst[..round].iter_mut().for_each(|datagram| datagram.payload[0] ^= 1);

        // An error means that some packet is forged; each one knows whether it is. A real receiver
        // also refuses unknown connections, and counters that it has accepted before.
        let mut received = packets(&ciphers, &mut burst);
        let all_authentic = RoccaS::decrypt_many(&mut received).is_ok();
        let accepted = (0..32).filter(|&i| received[i].plaintext() == Ok(&payload(i))).count();
        ensure!(
            accepted == 32 - round && all_authentic == (round == 0),
            "wrong packets were accepted"
        );
        println!("burst {round}: {accepted} of 32 packets accepted");
    }
    Ok(())
}
