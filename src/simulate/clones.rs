//! Medusa's part in a clone.

use serde_json::json;

use super::simulator::Simulator;
use crate::api::{BackupStatus, DatacenterSpec, stored_time};
use crate::model::restore::{Evidence, Phase, Restores};
use crate::model::{self, StoredBackup};

impl Simulator {
    pub(super) fn run_clone(&mut self) {
        let manifest = self.world.manifest.clone();
        let Some(spec) = manifest.spec.as_ref().ok().filter(|_| manifest.may_clone()) else { return };
        let record = self.world.objects.config_maps.get(&self.world.names(spec).restore_config());
        self.world.restores = record.and_then(|it| Restores::read(it).ok()).unwrap_or_default();

        let found = self.stored.clone().unwrap_or_else(|| self.fitting_backup(spec));
        if let Some(lookup) = &mut self.world.lookup {
            let stored = |status| StoredBackup { name: String::new(), backup_type: String::new(), status };
            lookup.answer = Some(Ok(found.map(stored)));
        }
        let pods = self.world.objects.pods.keys().filter(|_| self.world.restores.in_phase(Phase::Restoring).is_some());
        let log = |pod| self.restore_logs.get(pod).cloned().unwrap_or(Evidence::Restored);
        self.world.restore_evidence = pods.map(|pod| (pod.clone(), log(pod))).collect();
    }

    fn fitting_backup(&self, spec: &DatacenterSpec) -> Option<BackupStatus> {
        let (racks, datacenter) = (model::racks(spec), self.world.manifest.name_in_cassandra());
        let nodes = racks.iter().cycle().zip(0..spec.size);
        let nodes = nodes.map(|(rack, n)| json!({"host": n.to_string(), "datacenter": datacenter, "rack": rack.name}));
        serde_json::from_value(json!({"finishTime": stored_time(self.world.now), "nodes": Vec::from_iter(nodes)})).ok()
    }
}
