//! A call that reports success has left a file that opens.

use parquet::data_type::Int64Type;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;
use parquet::record::RowAccessor;
use parquet::schema::parser::parse_message_type;
use rocca::file::FileKey;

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
    let read: Result<Vec<_>, _> = reader.get_row_iter(None)?.map(|row| row?.get_long(0)).collect();
    assert!(read? == ids);
    Ok(())
}

#[tokio::test]
async fn a_copy_and_a_flush_leave_a_file_that_opens() -> std::io::Result<()> {
    use tokio::io::AsyncWriteExt;
    let (path, data) = (tempfile::NamedTempFile::new()?, vec![5; 1000]);
    let file = tokio::fs::File::create(&path).await?;
    let fill = async |mut sink: rocca::file::AsyncSink<'_>| {
        tokio::io::copy(&mut &*data, &mut sink).await?;
        sink.flush().await
    };
    key().async_encrypt_with(b"", file, fill).await?;
    assert_eq!(key().open(b"", &std::fs::read(path)?)?, data);
    Ok(())
}
