//! The rows of a result. The driver's own reader allocates whatever an answer announces, and any user names the server.

use scylla_cql::frame::types::{read_bytes_opt, read_int, read_short, read_string};
use serde_json::Value;

const ROWS: i32 = 2;
const ONE_TABLE: i32 = 1;
const MORE_PAGES: i32 = 2;
const NO_METADATA: i32 = 4;
const BOOLEAN: u16 = 0x04;
const TEXT: u16 = 0x0D;
const LIST: u16 = 0x20;
const MAP: u16 = 0x21;
const SET: u16 = 0x22;
const MAX_ROWS: i32 = 50_000;
const MAX_COLUMNS: i32 = 16;

/// By column. Only text and booleans are read; the rest are null.
pub type Row = Value;

/// Empty for a result of another kind.
pub fn read(mut body: &[u8]) -> Option<Vec<Row>> {
    let body = &mut body;
    if read_int(body).ok()? != ROWS {
        return Some(vec![]);
    }
    let (flags, count) = (read_int(body).ok()?, read_int(body).ok().filter(|count| (1..=MAX_COLUMNS).contains(count))?);
    let mut columns = Vec::new();
    for index in 0..count {
        if index == 0 || flags & ONE_TABLE == 0 {
            let _keyspace_and_table = (read_string(body).ok()?, read_string(body).ok()?);
        }
        let (name, kind) = (read_string(body).ok().filter(|name| name.len() < 64)?, read_short(body).ok()?);
        let parameters = usize::from([LIST, MAP, SET].contains(&kind)) + usize::from(kind == MAP);
        *body = body.get(2 * parameters..)?;
        columns.push((name, kind));
    }
    let count = read_int(body).ok().filter(|count| *count <= MAX_ROWS)?;
    let mut cell = |(name, kind): &(&str, u16)| {
        let value = match (*kind, read_bytes_opt(body).ok()?) {
            (TEXT, Some(bytes)) => str::from_utf8(bytes).ok()?.into(),
            (BOOLEAN, Some(bytes)) => (bytes != [0]).into(),
            _ => Value::Null,
        };
        Some((name.to_string(), value))
    };
    (0..count).map(|_| columns.iter().map(&mut cell).collect()).collect()
}

/// For a result without metadata. One of another kind has no rows.
pub fn count(mut body: &[u8]) -> Option<u32> {
    let body = &mut body;
    if read_int(body).ok()? != ROWS {
        return Some(0);
    }
    let (flags, _columns) = (read_int(body).ok().filter(|flags| flags & NO_METADATA != 0)?, read_int(body).ok()?);
    if flags & MORE_PAGES != 0 {
        read_bytes_opt(body).ok()?;
    }
    read_int(body).ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    /// A role, whether it may log in, and a map of options, as `LIST ROLES` answers.
    const BODY: &[u8] = b"\0\0\0\x02\0\0\0\x01\0\0\0\x03\0\x01k\0\x01t\
        \0\x04role\0\x0D\0\x05login\0\x04\0\x07options\0\x21\0\x0D\0\x0D\
        \0\0\0\x01\0\0\0\x03app\0\0\0\x01\x01\xFF\xFF\xFF\xFF";

    #[test]
    fn text_and_booleans_are_read_and_an_answer_that_is_cut_short_is_not() {
        assert_eq!(super::read(BODY), Some(vec![json!({"role": "app", "login": true, "options": null})]));
        assert!((0..BODY.len()).all(|length| super::read(&BODY[..length]).is_none()));
    }
}
