//! A summary as people read it.

use std::fmt;

use super::summary::{Node, Summary};
use crate::model::quantity::in_binary_units;

const HEADINGS: [&str; 7] = ["RACK", "NODE", "STATE", "HOST ID", "LOAD", "VERSION", "PENDING RESTART"];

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
        self.notes.iter().try_for_each(|note| writeln!(f, "Note:         {note}"))?;
        if self.nodes.is_empty() {
            return Ok(());
        }
        writeln!(f)?;
        let rows = self.nodes.iter().map(|node| row(node, self.restarts_known));
        table(f, &Vec::from_iter([HEADINGS.map(String::from)].into_iter().chain(rows)))
    }
}

fn row(node: &Node, restarts_known: bool) -> [String; 7] {
    let restart = match &node.pending_restart {
        Some(restart) if restart.held => Some(format!("held: {}", restart.reason)),
        Some(restart) => Some(restart.reason.into()),
        None => (!restarts_known).then(|| "unknown".into()),
    };
    let [rack, name, state] = [&*node.rack, &node.name, node.state].map(|text| Some(text.to_owned()));
    [rack, name, state, node.host_id.clone(), node.load_bytes.map(in_binary_units), node.version.clone(), restart]
        .map(|cell| cell.filter(|text| !text.is_empty()).unwrap_or("-".into()))
}

fn table(f: &mut fmt::Formatter, rows: &[[String; 7]]) -> fmt::Result {
    let widths: [usize; 7] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    rows.iter().try_for_each(|row| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(f, "{}", cells.join("   ").trim_end())
    })
}
