//! Enough of the native protocol, version 4, to list and read the table `shop.orders`, which has a row if the node's
//! volume has content. The frames are those of the protocol's specification. There are no logins.

use std::net::IpAddr;

use anyhow::{Result, ensure};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use super::Kubelet;
use crate::cassandra::{PodName, SharedWorld};
use crate::listener::{Stream, listen};

const PORT: u16 = 9042;
const ERROR: u8 = 0;
const STARTUP: u8 = 1;
const READY: u8 = 2;
const RESULT: u8 = 8;
const INVALID: i32 = 0x2200;
const ROWS: i32 = 2;
const SKIP_METADATA: u8 = 2;

/// Listens until the result is dropped.
pub async fn start(kubelet: &Kubelet, pod: &PodName, address: IpAddr) -> Option<JoinSet<()>> {
    kubelet.settings.cql.then_some(())?;
    let listener = TcpListener::bind((address, PORT)).await.expect("the pod has an address of its own");
    let (world, pod) = (kubelet.world.clone(), pod.clone());
    Some(listen(listener, None, move |stream| serve(stream, world, pod)))
}

async fn serve(mut stream: Box<dyn Stream>, world: SharedWorld, pod: PodName) -> Result<()> {
    loop {
        let mut head = [0; 5];
        stream.read_exact(&mut head).await?;
        let mut body = vec![0; stream.read_u32().await? as usize];
        stream.read_exact(&mut body).await?;
        ensure!(world.lock().serves_cql(&pod), "the port is closed");
        let has_row = world.lock().content(&pod).is_some();
        let (opcode, answer) = if head[4] == STARTUP { (READY, vec![]) } else { query(&body, has_row)? };
        let length = (answer.len() as u32).to_be_bytes();
        stream.write_all(&[&[0x84, 0, head[2], head[3], opcode][..], &length, &answer].concat()).await?;
    }
}

fn query(body: &[u8], has_row: bool) -> Result<(u8, Vec<u8>)> {
    let length = u32::from_be_bytes(body[..4].try_into()?) as usize;
    let (cql, flags) = (str::from_utf8(&body[4..4 + length])?.replace('"', ""), body[4 + length + 2]);
    let row = if cql.contains("FROM system_schema.tables") {
        Some(json!({"keyspace_name": "shop", "table_name": "orders"}))
    } else if cql.contains("FROM system_schema.keyspaces") {
        Some(json!({"replication": {"class": "SimpleStrategy", "replication_factor": "1"}, "durable_writes": true}))
    } else if cql.contains("FROM shop.orders") {
        has_row.then(|| json!({"id": 1}))
    } else {
        return Ok((ERROR, [int(INVALID), string("table does not exist")].concat()));
    };
    let text_column = [string("k"), string("t"), string("[json]"), vec![0, 0x0D]].concat();
    let (shape, columns) = if flags & SKIP_METADATA == 0 { (1, text_column) } else { (4, vec![]) };
    let cells = row.iter().map(|row| row.to_string()).flat_map(|text| [int(text.len() as i32), text.into()].concat());
    Ok((RESULT, [int(ROWS), int(shape), int(1), columns, int(row.is_some().into()), cells.collect()].concat()))
}

fn int(value: i32) -> Vec<u8> {
    value.to_be_bytes().into()
}

fn string(text: &str) -> Vec<u8> {
    [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat()
}
