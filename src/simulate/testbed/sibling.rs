//! A second datacenter in the same namespace and ring. The testbed looks at one of the two at a time.

use std::collections::BTreeMap;
use std::mem::swap;

use serde_json::{Value, json};

use super::Testbed;
use crate::api::Manifest;
use crate::model::ring::{JobState, Stream};
use crate::plan::snapshot::Probe;

/// What is known only of the datacenter that is looked at.
#[derive(Default)]
pub struct Sibling {
    manifest: Value,
    probes: BTreeMap<String, Probe>,
    decommissions: BTreeMap<String, JobState>,
    streams: BTreeMap<String, Vec<Stream>>,
}

impl Testbed {
    /// Applies `dc2` with this patch of the present spec, and looks at it.
    pub fn add_sibling(&mut self, spec: Value) -> &mut Self {
        let mut manifest = self.manifest.clone();
        json_patch::merge(&mut manifest, &json!({"metadata": {"name": "dc2", "uid": "dc2"}, "spec": spec}));
        self.world_mut().siblings = vec![serde_json::from_value::<Manifest>(manifest.clone()).unwrap().into()];
        self.sibling = Some(Sibling { manifest, ..Default::default() });
        self.switch()
    }

    /// Looks at the other datacenter.
    pub fn switch(&mut self) -> &mut Self {
        let (world, other) = (&mut self.simulator.world, self.sibling.as_mut().unwrap());
        swap(&mut self.manifest, &mut other.manifest);
        swap(&mut world.manifest, &mut world.siblings[0]);
        swap(&mut world.tasks, &mut world.other_tasks);
        swap(&mut world.probes, &mut other.probes);
        swap(&mut world.decommissions, &mut other.decommissions);
        swap(&mut world.streams, &mut other.streams);
        self
    }

    /// Lets both take this many passes in turn. Returns the effects as `settle` does.
    pub fn run_both(&mut self, passes: usize) -> Vec<String> {
        let mut effects = Vec::new();
        for _ in 0..2 * passes {
            effects.extend(self.pass().into_iter().filter(|effect| !effect.starts_with("start ")));
            self.tick();
            self.switch();
        }
        effects
    }
}
