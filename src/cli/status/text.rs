//! A summary as people read it.

use std::fmt;

use super::summary::{Node, OtherNode, Summary, Verification};
use crate::model::quantity::in_binary_units;

const COLUMNS: usize = 8;
const HEADINGS: [&str; COLUMNS] = ["RACK", "NODE", "STATE", "HOST ID", "LOAD", "DISK", "VERSION", "PENDING RESTART"];
const OTHER_HEADINGS: [&str; 6] = ["DATACENTER", "RACK", "ADDRESS", "STATE", "HOST ID", "LOAD"];

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cluster = self.cluster.as_ref().map(|name| format!(" of cluster {name}")).unwrap_or_default();
        writeln!(f, "Datacenter:   {}{cluster}, in namespace {}", self.name, self.namespace)?;
        let up = self.nodes.iter().filter(|node| node.state == "Up").count();
        let state = match &*self.reason {
            _ if self.ready => "Ready".into(),
            "" => "Not ready".into(),
            reason => format!("Not ready ({reason})"),
        };
        writeln!(
            f,
            "State:        {state}, {up} of {} nodes up",
            self.size.map_or(self.nodes.len(), |it| it as usize)
        )?;
        for (name, it) in &self.other_datacenters {
            writeln!(f, "Also in ring: {name}, {} of {} nodes up", it.ready_nodes, it.nodes)?;
        }
        for operation in &self.operations {
            let separator = if operation.message.is_empty() { "" } else { ": " };
            writeln!(f, "Operation:    {}{separator}{}", operation.name, operation.message)?;
        }
        if !self.ready && !self.message.is_empty() {
            writeln!(f, "Waiting for:  {}", self.message)?;
        }
        match &self.last_backup {
            Some(it) => writeln!(f, "Last backup:  {}, {}, finished {}", it.name, it.size, it.finish_time.0)?,
            None => writeln!(f, "Last backup:  -")?,
        }
        match &self.last_verification {
            Some(Verification { backup, outcome }) => {
                let took = outcome.restore_seconds.map(|it| format!(", restored in {it} s")).unwrap_or_default();
                writeln!(f, "Verification: {} for {backup} at {}{took}", outcome.result, outcome.time.0)?
            }
            None if self.last_backup.is_some() => writeln!(f, "Verification: -")?,
            None => {}
        }
        match &self.last_repair_time {
            Some(time) => writeln!(f, "Last repair:  began {}", time.0)?,
            None => writeln!(f, "Last repair:  -")?,
        }
        self.encryption.iter().try_for_each(|stages| writeln!(f, "Encryption:   {stages}"))?;
        for it in &self.certificates {
            writeln!(f, "Certificate:  Secret {} expires {}", it.secret, it.not_after.0)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "Note:         {note}"))?;
        if self.nodes.is_empty() {
            return Ok(());
        }
        writeln!(f)?;
        let rows = self.nodes.iter().map(|node| row(node, self.restarts_known));
        table(f, &Vec::from_iter([HEADINGS.map(String::from)].into_iter().chain(rows)))?;
        if self.other_nodes.is_empty() {
            return Ok(());
        }
        writeln!(f)?;
        let rows = self.other_nodes.iter().map(other_row);
        table(f, &Vec::from_iter([OTHER_HEADINGS.map(String::from)].into_iter().chain(rows)))
    }
}

fn other_row(node: &OtherNode) -> [String; 6] {
    let (address, load) = (node.address.to_string(), node.load_bytes.map(in_binary_units).unwrap_or_default());
    [&*node.datacenter, &node.rack, &address, node.state, &node.host_id, &load]
        .map(|text| if text.is_empty() { "-" } else { text }.into())
}

fn row(node: &Node, restarts_known: bool) -> [String; COLUMNS] {
    let restart = match &node.pending_restart {
        Some(restart) if restart.held => Some(format!("held: {}", restart.reason)),
        Some(restart) => Some(restart.reason.into()),
        None => (!restarts_known).then(|| "unknown".into()),
    };
    let [rack, name, state] = [&*node.rack, &node.name, node.state].map(|text| Some(text.to_owned()));
    let disk = node.capacity_bytes.map(|capacity| match node.load_bytes {
        Some(load) => format!("{:.0}% of {}", 100.0 * load as f64 / capacity.max(1) as f64, in_binary_units(capacity)),
        None => in_binary_units(capacity),
    });
    [rack, name, state, node.host_id.clone(), node.load_bytes.map(in_binary_units), disk, node.version.clone(), restart]
        .map(|cell| cell.filter(|text| !text.is_empty()).unwrap_or("-".into()))
}

fn table<const N: usize>(f: &mut fmt::Formatter, rows: &[[String; N]]) -> fmt::Result {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    rows.iter().try_for_each(|row| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(f, "{}", cells.join("   ").trim_end())
    })
}
