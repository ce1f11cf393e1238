//! The planner against the cluster in memory, under random edits, tasks, losses, outages of gossip and crashes.
//!
//! MODEL_SEEDS=FROM..TO chooses the runs. The referee judges by the model's ring, and not by what the planner sees.

use crate::plan::snapshot::pod_spec;
mod losses;
mod referee;
mod tasks;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use clap::Parser;
use fastrand::Rng;
use k8s_openapi::jiff::Timestamp;
use kube::ResourceExt;
use serde_json::json;

use super::simulator::Simulator;
use crate::api::{Manifest, keys};
use crate::model::ring::{Endpoint, Ring, State};
use crate::model::{ConditionType, Metadata, Settings};
use crate::plan;
use crate::plan::output::Action;
use crate::plan::snapshot::World;

const TURBULENT_PASSES: usize = 120;
const MOST_CALM_PASSES: usize = 600;
const PASSES_AT_REST: usize = 4;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Debug, Default)]
struct Spec {
    size: usize,
    racks: usize,
    setting: u32,
    annotation: u32,
    gibibytes: u32,
    stopped: bool,
}

struct Run {
    model: Simulator,
    settings: Settings,
    random: Rng,
    spec: Spec,
    diary: Vec<String>,
    /// By UID, the template that each pod was made from, which the planner does not get to see.
    made_from: BTreeMap<String, String>,
}

type Verdict<T = ()> = Result<T, String>;

#[test]
fn it_converges_and_stays_and_never_endangers_the_data() {
    let chosen = std::env::var("MODEL_SEEDS").unwrap_or("46..52".into());
    let (from, to): (u64, u64) =
        chosen.split_once("..").map(|(from, to)| (from.parse().unwrap(), to.parse().unwrap())).unwrap();
    assert!(from < to, "MODEL_SEEDS={chosen} has no seed");
    let play = |seed: u64| {
        let mut run = Run::new(seed);
        if let Err(fault) = catch_unwind(AssertUnwindSafe(|| run.play())).unwrap_or(Err("it panicked".into())) {
            let last = run.diary[run.diary.len().saturating_sub(40)..].join("\n");
            panic!("{fault}; replay it with MODEL_SEEDS={seed}..{}\n{last}", seed + 1);
        }
    };
    std::thread::scope(|scope| {
        (0..2).for_each(|half| _ = scope.spawn(move || (from + half..to).step_by(2).for_each(play)));
    });
    println!("{} seeds", to - from);
}

impl Spec {
    fn manifest(&self, generation: i64) -> Manifest {
        let requests = json!({"requests": {"storage": format!("{}Gi", self.gibibytes)}});
        let annotations = json!({"cassandra.datastax.com/allow-storage-changes": "true"});
        serde_json::from_value(json!({
            "metadata": {"name": "dc1", "namespace": "n", "uid": "dc", "generation": generation, "annotations": annotations},
            "spec": {
                "clusterName": "demo",
                "serverType": "cassandra",
                "serverVersion": "5.0.4",
                "size": self.size,
                "stopped": self.stopped,
                "racks": (0..self.racks).map(|rack| json!({"name": format!("r{rack}")})).collect::<Vec<_>>(),
                "config": {"cassandra-yaml": {"concurrent_reads": self.setting}},
                "podTemplateSpec": {"metadata": {"annotations": {"note": self.annotation.to_string()}}},
                "storageConfig": {"cassandraDataVolumeClaimSpec": {"accessModes": ["ReadWriteOnce"], "resources": requests}},
            },
        }))
        .unwrap()
    }
}

impl Run {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let racks = random.usize(1..=3);
        let spec = Spec { racks, size: random.usize(racks..=5), gibibytes: 1, ..Default::default() };
        let world =
            World::new(Timestamp::from_second(1 << 30).unwrap(), spec.manifest(1).into(), vec![], Default::default());
        Self {
            model: Simulator::new(world),
            settings: Flags::parse_from([""]).settings,
            random,
            spec,
            diary: vec![],
            made_from: BTreeMap::new(),
        }
    }

    fn play(&mut self) -> Verdict {
        for _ in 0..TURBULENT_PASSES {
            match self.random.usize(..120) {
                ..8 => self.edit(),
                8..12 => self.lose_a_pod(),
                12..24 => self.model.world.ring = Ring::default(),
                24 => self.lose_a_volume(),
                25 => self.lose_status(),
                26 => self.lose_every_pod(),
                27 => self.set_stopped(true),
                28..30 => self.begin_a_task(),
                30..50 if self.spec.stopped => self.set_stopped(false),
                50..60 if self.spec.stopped => self.lose_a_volume(),
                _ => {}
            }
            let crashes = self.random.usize(..6) == 0;
            self.pass(crashes)?;
            // Nodes take longer than the operator does.
            let nodes_move = self.random.bool();
            self.tick(nodes_move)?;
        }
        self.set_stopped(false);
        let mut quiet = 0;
        for _ in 0..MOST_CALM_PASSES {
            let is_news = self.pass(false)?;
            self.tick(true)?;
            self.follow_the_remedy();
            self.name_a_lost_member();
            self.remove_a_member_without_a_pod();
            quiet =
                if is_news || !self.model.world.manifest.status.is_true(ConditionType::Ready) { 0 } else { quiet + 1 };
            if quiet == PASSES_AT_REST {
                return self.judge_the_end();
            }
        }
        Err(format!("it does not come to rest: {:?}", self.model.world.manifest.status.condition(ConditionType::Ready)))
    }

    /// A datacenter may not shrink before it has been Ready, and a new rack has to get its nodes.
    fn follow_the_remedy(&mut self) {
        let status = &self.model.world.manifest.status;
        let (refusal, is_new) = (
            status.condition(ConditionType::Valid).map_or("", |it| &it.message),
            !status.is_true(ConditionType::Initialized),
        );
        let size_after = |words| refusal.split_once(words)?.1.split(',').next()?.parse().ok();
        if let Some(size) = size_after("raise spec.size to ").or(size_after("set it to ").filter(|_| is_new)) {
            self.spec.size = size;
        } else if is_new && refusal.contains("list that rack") {
            (self.spec.racks, self.spec.size) = (self.spec.racks + 1, self.spec.size + 1);
        } else {
            return;
        }
        self.apply();
    }

    fn edit(&mut self) {
        let (spec, random) = (&mut self.spec, &mut self.random);
        match random.usize(..8) {
            ..3 => spec.size = random.usize(spec.racks..=6),
            3 => {
                let racks = random.usize(1..=3);
                // As the CRD demands, new racks come with their nodes.
                spec.size = if racks > spec.racks { spec.size.div_ceil(spec.racks) * racks } else { spec.size }.min(6);
                spec.racks = racks;
            }
            4 | 5 => spec.setting = random.u32(..3),
            6 => spec.annotation = random.u32(..3),
            _ => spec.gibibytes += 1,
        }
        self.apply();
    }

    fn apply(&mut self) {
        self.diary.push(format!("EDIT {:?}", self.spec));
        let before = &self.model.world.manifest;
        let edited = self.spec.manifest(before.metadata.generation.unwrap() + 1);
        self.model.world.manifest = Arc::new(Manifest { status: before.status.clone(), ..edited });
    }

    fn set_stopped(&mut self, stopped: bool) {
        self.spec.stopped = stopped;
        self.apply();
    }

    /// A crash ends each lane anywhere, and loses the status. Returns whether anything changed.
    fn pass(&mut self, crashes: bool) -> Verdict<bool> {
        let mut plan = plan::plan(&self.model.world, &self.settings);
        let restarts = plan.actions().any(|it| matches!(it, Action::Restart { .. }));
        if restarts && plan.actions().any(|it| matches!(it, Action::ReloadSeeds { .. })) {
            return Err("a node is asked to reload its seeds while it is taken down".into());
        }
        let (lanes, mut has_acted) = (std::mem::take(&mut plan.lanes), false);
        for steps in lanes.values() {
            for step in &steps[..if crashes { self.random.usize(..=steps.len()) } else { steps.len() }] {
                self.diary.push(step.description.clone());
                self.judge(&step.action)?;
                self.model.carry_out(&step.action);
                plan.report.succeeded(step);
                has_acted = true;
            }
        }
        if crashes {
            self.diary.push("CRASH".into());
            return Ok(true);
        }
        Ok(self.model.store(plan) || has_acted)
    }

    fn tick(&mut self, nodes_move: bool) -> Verdict {
        let removed = if nodes_move { self.model.tick() } else { self.model.run_stateful_sets() };
        self.model.gossip();
        self.follow_tasks();
        let world = &self.model.world;
        for pod in world.objects.pods.values() {
            let template =
                || json!(world.stateful_set_of(pod.metadata.label(keys::RACK).unwrap()).map(pod_spec)).to_string();
            self.made_from.entry(pod.uid().unwrap()).or_insert_with(template);
        }
        let is_stop = self.spec.stopped;
        let mut removed = removed.iter().filter(|_| !is_stop);
        if let Some(pod) = removed.find(|pod| self.member(pod).is_some_and(|it| it.state != State::Joining)) {
            return Err(format!("the StatefulSet was scaled down over {pod}, which is a member"));
        }
        let moving = self.model.ring.iter().filter(|it| matches!(it.state, State::Joining | State::Changing));
        if moving.count() > 1 { Err("two nodes join or leave at once".into()) } else { Ok(()) }
    }

    fn member(&mut self, pod: &str) -> Option<Endpoint> {
        self.model.member_in(pod).filter(|member| member.state != State::Left).cloned()
    }
}
