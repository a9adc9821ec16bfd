//! A `tokio::fs::File` drops its buffer when a write fails. This is a program of its own, since a limit on
//! the size of files holds for all threads.
#![cfg(target_os = "linux")]

use rocca::file::{FileKey, HEADER_LEN};
use std::io::ErrorKind;
use tokio::io::AsyncWriteExt;

fn limit_files_to(bytes: libc::rlim_t) {
    let limit = libc::rlimit { rlim_cur: bytes, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: these calls only set attributes of the process, from a valid struct.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        assert_eq!(libc::setrlimit(libc::RLIMIT_FSIZE, &limit), 0);
    }
}

#[tokio::test]
async fn no_shutdown_succeeds_after_a_lost_write() {
    limit_files_to(HEADER_LEN as libc::rlim_t);
    let key = FileKey::from_bytes(&[7; 32]);
    let file = || tokio::fs::File::from_std(tempfile::tempfile().unwrap());
    let mut writer = key.async_writer(b"", file()).await.unwrap();
    writer.write_all(&[1]).await.unwrap();
    let outcomes = [
        writer.shutdown().await,
        writer.shutdown().await,
        key.async_encrypt(b"", &[1][..], file()).await.map(drop),
        key.async_encrypt_with(b"", file(), async |mut sink| {
            sink.write_all(&[1]).await.and(sink.shutdown().await)
        })
        .await,
    ];
    // The report of this test may go to a file too.
    limit_files_to(libc::RLIM_INFINITY);
    assert_eq!(outcomes.map(|outcome| outcome.unwrap_err().kind()), [ErrorKind::FileTooLarge; 4]);
}
