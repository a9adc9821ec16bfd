//! A call that reports success has left a file that opens.

use async_compression::tokio::{bufread, write};
use object_store::{ObjectStore, buffered::BufWriter, memory::InMemory, path::Path};
use parquet::data_type::Int64Type;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;
use parquet::record::RowAccessor;
use parquet::schema::parser::parse_message_type;
use rocca::file::{AsyncSink, FileKey, HEADER_LEN};
use std::sync::Arc;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn key() -> FileKey {
    FileKey::from_bytes(&[7; 32])
}

#[test]
fn parquet_writes_a_file_that_opens() -> parquet::errors::Result<()> {
    let schema = parse_message_type("message table { required int64 id; }")?.into();
    let (ids, mut sealed): (Vec<_>, _) = ((0..50_000).map(|i| i * i).collect(), vec![]);
    key().encrypt_with(b"table", &mut sealed, |sink| {
        let mut writer = SerializedFileWriter::new(sink, schema, Default::default())?;
        let mut group = writer.next_row_group()?;
        let mut column = group.next_column()?.unwrap();
        column.typed::<Int64Type>().write_batch(&ids, None, None)?;
        column.close()?;
        group.close()?;
        writer.close()
    })?;

    let opened = tempfile::tempfile()?;
    key().decrypt(b"table", &*sealed, &opened)?;
    let reader = SerializedFileReader::new(opened)?;
    let read: parquet::errors::Result<Vec<_>> =
        reader.get_row_iter(None)?.map(|row| row?.get_long(0)).collect();
    assert!(read? == ids);
    Ok(())
}

#[tokio::test]
async fn a_copy_and_a_shutdown_leave_a_file_that_opens() -> Result {
    let (path, data) = (tempfile::NamedTempFile::new()?, vec![5; 1000]);
    let file = tokio::fs::File::create(&path).await?;
    let fill = async |mut sink: AsyncSink<'_>| {
        tokio::io::copy(&mut &*data, &mut sink).await?;
        sink.shutdown().await
    };
    key().async_encrypt_with(b"", file, fill).await?;
    assert_eq!(key().open(b"", &std::fs::read(path)?)?, data);
    Ok(())
}

#[tokio::test]
async fn an_unfinished_encoder_leaves_the_old_object() -> Result {
    let (store, path) = (Arc::new(InMemory::new()), Path::from("rows"));
    let upload = || BufWriter::new(store.clone(), path.clone());
    let rows = async || -> Result<Vec<u8>> {
        let (object, mut rows) = (store.get(&path).await?.bytes().await?, vec![]);
        let reader = key().async_reader(b"rows", &*object).await?;
        bufread::ZstdDecoder::new(reader).read_to_end(&mut rows).await?;
        Ok(rows)
    };
    key().async_encrypt(b"rows", bufread::ZstdEncoder::new(&b"old"[..]), upload()).await?;
    for shuts_down in [false, true] {
        let fill = async |sink: AsyncSink<'_>| {
            let mut encoder = write::ZstdEncoder::new(sink);
            encoder.write_all(b"new").await?;
            if shuts_down { encoder.shutdown().await } else { Ok(()) }
        };
        assert_eq!(key().async_encrypt_with(b"rows", upload(), fill).await.is_ok(), shuts_down);
        assert_eq!(rows().await?, if shuts_down { b"new" } else { b"old" });
    }
    Ok(())
}

#[tokio::test]
async fn parts_go_up_and_ranges_come_down() -> Result {
    let (store, path) = (InMemory::new(), Path::from("pack"));
    for len in [0, 100_000, 131_072] {
        let data: Vec<_> = (0..len).map(|i| (i % 251) as u8).collect();
        let mut upload = store.put_multipart(&path).await?;
        for part in key().sealer(b"pack")?.parts(len, 65_536)? {
            let (range, mut sealed) = (part.range(), vec![0; part.sealed_len()]);
            part.seal(&data[range.start as usize..range.end as usize], &mut sealed)?;
            upload.put_part(sealed.into()).await?;
        }
        upload.complete().await?;

        let header = store.get_range(&path, 0..HEADER_LEN as u64).await?;
        let opener =
            key().opener(b"pack", header[..].try_into()?, store.head(&path).await?.size)?;
        for range in [0..len, len / 3..len / 2, len..len] {
            let mut sealed =
                store.get_range(&path, opener.sealed_range(range.clone())).await?.to_vec();
            let expected = &data[range.start as usize..range.end as usize];
            assert!(opener.open_in_place(range, &mut sealed)? == expected);
        }
    }
    Ok(())
}
