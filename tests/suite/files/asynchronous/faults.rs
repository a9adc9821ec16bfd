//! Sources and sinks of tokio that fail, and an object store.

use super::*;

/// A store that shows its object only after `shutdown`, or a source. One of its calls fails.
///
/// A write that fails is lost and returns `Ok`. As with a `tokio::fs::File`, only the next call says so, once.
struct Faulty<T> {
    inner: T,
    calls_left: isize,
    kind: ErrorKind,
    has_lost: bool,
    is_shown: bool,
}

impl<T: Unpin> Faulty<T> {
    fn new(inner: T, calls_left: isize, kind: ErrorKind) -> Self {
        Self { inner, calls_left, kind, has_lost: false, is_shown: false }
    }

    fn call(&mut self) -> io::Result<Pin<&mut T>> {
        assert!(!self.is_shown, "a call after the shutdown");
        self.calls_left -= 1;
        if std::mem::take(&mut self.has_lost) || self.calls_left == -1 {
            return Err(self.kind.into());
        }
        Ok(Pin::new(&mut self.inner))
    }
}

impl AsyncRead for Faulty<&[u8]> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        self.call()?.poll_read(cx, buffer)
    }
}

impl AsyncWrite for Faulty<Vec<u8>> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let bytes = &bytes[..bytes.len().min(4 * CHUNK_LEN)];
        if self.calls_left == 0 && self.kind != ErrorKind::WouldBlock {
            (self.calls_left, self.has_lost) = (-1, true);
            return Poll::Ready(Ok(bytes.len()));
        }
        self.call()?.poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.call()?.poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        self.call()?;
        self.is_shown = true;
        Poll::Ready(Ok(()))
    }
}

/// Fails each call in turn. `run` must report that error, and never wait for it.
fn at_every_call<T: Clone + Unpin>(inner: T, run: impl AsyncFn(&mut Faulty<T>) -> io::Result<()>) {
    // The first kind stands for `Pending` in blocking code.
    for kind in [ErrorKind::WouldBlock, ErrorKind::StorageFull] {
        for call in 0.. {
            let mut faulty = Faulty::new(inner.clone(), call, kind);
            let outcome = once(async { Ok(run(&mut faulty).await) }).unwrap();
            let has_failed = faulty.calls_left < 0;
            assert_eq!(
                outcome.err().map(|error| error.kind()),
                has_failed.then_some(kind),
                "{call}"
            );
            if !has_failed {
                assert!(call > 2);
                break;
            }
        }
    }
}

#[test]
fn a_store_shows_its_object_exactly_if_the_call_succeeds() {
    let plaintext = message(20 * CHUNK_LEN);
    let sealed = sealed(&plaintext);
    let check = |outcome: io::Result<()>, store: &Faulty<Vec<u8>>| {
        assert_eq!(store.is_shown, outcome.is_ok());
        outcome.map(|()| assert!(key().open(CONTEXT, &store.inner).unwrap() == plaintext))
    };
    at_every_call(vec![], async |store| {
        check(key().async_encrypt(CONTEXT, &*plaintext, &mut *store).await.map(drop), store)
    });
    at_every_call(vec![], async |store| {
        let key = key();
        let swallowing = key.async_encrypt_with(CONTEXT, &mut *store, async |mut sink| {
            _ = sink.write_all(&plaintext).await;
            _ = sink.shutdown().await;
            Ok(())
        });
        check(swallowing.await, store)
    });
    at_every_call(vec![], async |store| {
        let outcome = key().async_decrypt(CONTEXT, &*sealed, &mut *store).await;
        assert_eq!(store.is_shown, outcome.is_ok());
        outcome.map(|_| assert!(store.inner == plaintext))
    });
    at_every_call(vec![], async |store| {
        let mut writer = key().async_writer(CONTEXT, &mut *store).await?;
        let outcome = async {
            writer.write_all(&plaintext).await?;
            writer.shutdown().await
        };
        let outcome = outcome.await;
        if writer.get_ref().kind == ErrorKind::StorageFull {
            assert_eq!(writer.shutdown().await.is_ok(), outcome.is_ok());
            assert_eq!(writer.flush().await.is_ok(), outcome.is_ok());
        }
        check(outcome, store)
    });
}

#[test]
fn a_failed_source_is_reported_and_commits_nothing() {
    let plaintext = message(20 * CHUNK_LEN);
    let sealed = sealed(&plaintext);
    let store = || Faulty::new(vec![], isize::MAX, ErrorKind::Other);
    at_every_call(&*plaintext, async |source| {
        let store = &mut store();
        let outcome = key().async_encrypt(CONTEXT, source, &mut *store).await;
        assert_eq!(
            [store.is_shown, key().open(CONTEXT, &store.inner).is_ok()],
            [outcome.is_ok(); 2]
        );
        outcome.map(drop)
    });
    at_every_call(&*sealed, async |source| {
        let store = &mut store();
        let outcome = key().async_decrypt(CONTEXT, source, &mut *store).await;
        assert!(store.is_shown == outcome.is_ok() && plaintext.starts_with(&store.inner));
        outcome.map(drop)
    });
    at_every_call(&*plaintext, async |source| {
        let mut sealed = vec![];
        let outcome = key().async_ciphertext(CONTEXT, source)?.read_to_end(&mut sealed).await;
        assert_eq!(key().open(CONTEXT, &sealed).is_ok(), outcome.is_ok());
        outcome.map(drop)
    });
    let opener = key().opener(CONTEXT, sealed.first_chunk().unwrap(), sealed.len() as u64).unwrap();
    at_every_call(&sealed[HEADER_LEN..], async |source| {
        let mut opened = vec![];
        opener.async_reader(0..u64::MAX, source).read_to_end(&mut opened).await?;
        assert!(opened == plaintext);
        Ok(())
    });
}

#[test]
fn only_a_success_ends_the_file_and_only_shutdown_shows_it() {
    let (key, store) = (key(), &mut Faulty::new(vec![], isize::MAX, ErrorKind::Other));
    let outcome = block_on(key.async_encrypt_with(CONTEXT, &mut *store, async |mut sink| {
        sink.write_all(b"a part").await.and(sink.shutdown().await)?;
        Err::<(), _>(io::Error::from(ErrorKind::NotFound))
    }));
    assert!(outcome.is_err() && !store.is_shown && key.open(CONTEXT, &store.inner).is_err());

    store.inner.clear();
    let dropped = key.async_encrypt_with(CONTEXT, &mut *store, async |mut sink| {
        sink.write_all(b"a part").await.and(sink.flush().await)?;
        std::future::pending::<io::Result<()>>().await
    });
    assert!(once(dropped).is_none() && !store.is_shown && key.open(CONTEXT, &store.inner).is_err());

    store.inner.clear();
    block_on(async { key.async_writer(CONTEXT, &mut *store).await?.finish().await }).unwrap();
    assert!(!store.is_shown && key.open(CONTEXT, &store.inner).is_ok());
}
