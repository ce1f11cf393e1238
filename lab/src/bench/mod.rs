//! `cargo lab bench`: the speed and size of any operator that serves `CassandraDatacenter`.

mod measures;
mod rig;
mod scale;
mod usage;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::checkout;

#[derive(Args)]
pub struct Options {
    /// What to measure; by default, everything
    measures: Vec<Measure>,
    /// A shell command that runs the operator, given KUBECONFIG and WATCH_NAMESPACE; by default, our release build
    #[arg(long, value_name = "COMMAND")]
    operator: Option<String>,
    /// A build of this project to use in place of a new release build
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    /// Growing by six nodes, and rolling six
    Speed,
    /// Memory with one datacenter, and among unrelated objects
    Memory,
    /// Memory, CPU and writes for 200 datacenters, and CPU against 20
    Fleet,
    /// Writes at rest and after a restart
    Rest,
    /// A bring-up beside nodes that hang
    Isolation,
    /// CPU for a reconcile of 100 nodes against 10
    Growth,
    /// A new cluster's time and evenness
    FirstStart,
    /// A roll and a drain by rack
    Racks,
    /// A repair of 12 nodes and of 99
    Repair,
    /// Calls to the nodes while a roll waits
    Calls,
    /// The plan command's CPU for 1,000 nodes
    Plan,
}

/// A figure, and the most that it should be.
struct Row {
    name: &'static str,
    value: f64,
    limit: f64,
    unit: &'static str,
    /// What the figure was worked out from.
    detail: String,
}

impl Row {
    fn new(name: &'static str, value: f64, limit: f64, unit: &'static str) -> Self {
        Self { name, value, limit, unit, detail: String::new() }
    }

    fn with(self, detail: String) -> Self {
        Self { detail, ..self }
    }
}

pub async fn run(options: Options) -> Result<()> {
    let program = match options.program {
        Some(program) => program,
        None => checkout::build_release()?,
    };
    let program = format!("'{}'", program.display().to_string().replace('\'', r"'\''"));
    let operator = options.operator.unwrap_or(format!("{program} run --health-probe-bind-address=0"));
    let chosen = if options.measures.is_empty() { Measure::value_variants() } else { &options.measures };
    let mut misses = 0;
    println!("{:<58} {:>12} {:>12}", "Measure", "Figure", "At most");
    for measure in chosen {
        let rows = match measure {
            Measure::Speed => measures::speed(&operator).await?,
            Measure::Memory => measures::memory(&operator).await?,
            Measure::Fleet => measures::fleet(&operator).await?,
            Measure::Rest => measures::rest(&operator).await?,
            Measure::Isolation => measures::isolation(&operator).await?,
            Measure::Growth => measures::growth(&operator).await?,
            Measure::FirstStart => scale::first_start(&operator).await?,
            Measure::Racks => scale::racks(&operator).await?,
            Measure::Repair => scale::repair(&operator).await?,
            Measure::Calls => scale::calls(&operator).await?,
            Measure::Plan => scale::plan(&operator, &program).await?,
        };
        for Row { name, value, limit, unit, detail } in rows {
            let is_met = value <= limit;
            let verdict = if is_met { "met" } else { "MISSED" };
            println!("{name:<58} {value:>8.2} {unit:<3} {limit:>8.2} {unit:<3} {verdict:<6} {detail}");
            misses += usize::from(!is_met);
        }
    }
    ensure!(misses == 0, "targets missed: {misses}");
    Ok(())
}
