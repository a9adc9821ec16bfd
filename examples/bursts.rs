//! Sends bursts of datagrams for several connections over UDP, with one batch call for each burst.

mod common;

use anyhow::{Context, Result, ensure};
use rocca::aead::{Generate, Key, Nonce};
use rocca::{AeadBatch, KeyInit, Packet, RoccaS};
use std::net::UdpSocket;
use std::process::ExitCode;
use std::time::Duration;

const BURST: usize = 32;
const CONNECTIONS: usize = 3;
/// The connection, then its big-endian packet counter. It is authenticated but not secret.
const HEADER: usize = 9;
const TAG: usize = 32;

/// Sends bursts of encrypted datagrams over loopback, of which a few are damaged on the way.
#[derive(clap::Parser)]
#[command(name = "bursts", version)]
struct Arguments {}

/// Buffers that serve every burst, and the length of the datagram in each.
struct Burst {
    buffers: [[u8; 2048]; BURST],
    lengths: [usize; BURST],
}

impl Burst {
    const EMPTY: Self = Self { buffers: [[0; _]; _], lengths: [0; _] };

    fn datagrams(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.buffers.iter_mut().zip(self.lengths).map(|(buffer, len)| &mut buffer[..len])
    }

    /// Leaves out what has no header, or names no connection.
    ///
    /// Each connection has its own key, so its counter is a unique nonce. The other direction of a
    /// connection needs another key.
    fn packets<'a>(
        &'a mut self,
        ciphers: &'a [RoccaS],
    ) -> impl Iterator<Item = Packet<'a, RoccaS>> {
        self.datagrams().filter_map(|datagram| {
            let [connection, counter @ ..]: [u8; HEADER] = *datagram.first_chunk()?;
            let mut nonce = Nonce::<RoccaS>::default();
            nonce[8..].copy_from_slice(&counter);
            Some(Packet::from_datagram(
                ciphers.get(usize::from(connection))?,
                &nonce,
                datagram,
                HEADER,
            ))
        })
    }
}

fn payload_len(index: usize) -> usize {
    [40, 576, 40, 1400][index % 4]
}

fn main() -> ExitCode {
    common::run(|Arguments {}| run())
}

fn run() -> Result<()> {
    let ciphers = [(); CONNECTIONS].map(|()| RoccaS::new(&Key::<RoccaS>::generate()));
    let mut counters = [0_u64; CONNECTIONS];
    let (sender, receiver) = (UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?);
    sender.connect(receiver.local_addr()?)?;
    receiver.connect(sender.local_addr()?)?;
    receiver.set_read_timeout(Some(Duration::from_secs(5)))?;
    let (mut sent, mut received) = (Burst::EMPTY, Burst::EMPTY);

    for round in 0..4 {
        sent.lengths = std::array::from_fn(|index| HEADER + payload_len(index) + TAG);
        for (index, datagram) in sent.datagrams().enumerate() {
            let connection = index % CONNECTIONS;
            datagram.fill(index as u8);
            datagram[0] = connection as u8;
            datagram[1..HEADER].copy_from_slice(&counters[connection].to_be_bytes());
            counters[connection] += 1;
        }
        RoccaS::encrypt_batch(sent.packets(&ciphers))?;

        // The network damages a few.
        sent.datagrams().take(round).for_each(|datagram| datagram[HEADER] ^= 1);
        for (datagram, (buffer, len)) in
            sent.datagrams().zip(received.buffers.iter_mut().zip(&mut received.lengths))
        {
            sender.send(datagram).context("sending")?;
            *len = receiver.recv(buffer).context("receiving")?;
        }

        // A forgery costs only its own packet. A real receiver also refuses a counter that it has
        // accepted before.
        let mut accepted = 0;
        for payload in RoccaS::decrypt_batch(received.packets(&ciphers)).flatten() {
            let index = usize::from(payload[0]);
            ensure!(payload.len() == payload_len(index), "a wrong packet was accepted");
            accepted += 1;
        }
        ensure!(accepted == BURST - round, "the wrong number of packets was accepted");
        common::say(format_args!("burst {round}: {accepted} of {BURST} packets accepted"))?;
    }
    Ok(())
}
