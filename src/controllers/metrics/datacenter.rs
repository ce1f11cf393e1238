//! The gauges of a datacenter and its nodes.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

use super::{Family, Sample};
use crate::api::{DatacenterSpec, DatacenterStatus, Manifest};
use crate::model::Names;
use crate::model::names::{MEDUSA_CONTAINER, label_value};
use crate::plan::output::NodeReport;

pub fn samples(manifest: &Manifest, status: &DatacenterStatus, nodes: &[NodeReport]) -> Vec<Sample> {
    let unreadable = DatacenterSpec::default();
    let spec = manifest.spec.as_ref().unwrap_or(&unreadable);
    let names = Names::new(&manifest.metadata, spec, None);
    let sample = |family, (cluster, datacenter): (&str, &str), more: &[(&'static str, &str)], value| {
        let place = [("namespace", &*names.namespace), ("cluster", cluster), ("datacenter", datacenter)];
        let labels = place.iter().chain(more).map(|(name, value)| (*name, value.to_string())).collect();
        Sample { family, labels, value }
    };
    let own =
        |family, more: &[(&'static str, &str)], value| sample(family, (&names.cluster, &names.datacenter), more, value);
    let time = |family, time: &Option<Time>| own(family, &[], time.as_ref().map_or(0, |time| time.0.as_second()));
    let bytes = |family, pod: &str, bytes: u64| own(family, &[("pod", pod)], bytes.try_into().unwrap_or(i64::MAX));

    let mut all = vec![
        time(Family::DatacenterCreatedTimestampSeconds, &manifest.metadata.creation_timestamp),
        time(Family::DatacenterLastRepairTimestampSeconds, &status.last_repair_time),
    ];
    if is_backed_up_here(spec, status) {
        all.push(time(Family::DatacenterLastBackupTimestampSeconds, &status.last_backup_time));
    }
    if status.last_verified_backup_time.is_some() {
        all.push(time(Family::DatacenterLastVerifiedBackupTimestampSeconds, &status.last_verified_backup_time));
    }
    for condition in &status.conditions {
        all.push(own(Family::DatacenterStatus, &[("condition", &condition.kind)], condition.is_true().into()));
    }
    all.extend(
        status.cassandra_operator_progress.iter().map(|it| own(Family::DatacenterProgress, &[("progress", it)], 1)),
    );
    all.extend(status.streaming.iter().map(|it| bytes(Family::DatacenterStreamBytesLeft, &it.pod, it.bytes_left)));
    all.extend(status.nodes_to_rebuild.map(|count| own(Family::DatacenterNodesToRebuild, &[], count.into())));
    for (name, it) in status.other_datacenters.iter().flatten() {
        let down = it.nodes.saturating_sub(it.ready_nodes);
        all.push(own(Family::OtherDatacenterNodesDown, &[("other", name)], down.into()));
    }
    for it in &status.certificates {
        all.push(own(Family::CertificateExpiryTimestampSeconds, &[("secret", &it.secret)], it.not_after.0.as_second()));
    }
    for NodeReport { name, rack, pod_state, is_up, version, load, capacity } in nodes {
        all.extend(pod_state.map(|state| {
            // cass-operator describes pods by the values of their own labels.
            let more = [("rack", &*label_value(rack)), ("pod", name), ("status", state.into())];
            sample(
                Family::DatacenterPodsStatus,
                (&label_value(&names.cluster), &label_value(&names.resource)),
                &more,
                1,
            )
        }));
        all.extend(is_up.map(|is_up| own(Family::NodeUp, &[("pod", name)], is_up.into())));
        all.extend(version.iter().map(|version| own(Family::NodeInfo, &[("pod", name), ("version", version)], 1)));
        all.extend(load.map(|load| bytes(Family::NodeLoadBytes, name, load)));
        all.extend(capacity.map(|capacity| bytes(Family::NodeCapacityBytes, name, capacity)));
    }
    all
}

/// A sidecar in the pod template may be k8ssandra-operator's, whose backups this operator does not see.
fn is_backed_up_here(spec: &DatacenterSpec, status: &DatacenterStatus) -> bool {
    let mut containers = spec.pod_template_spec.iter().flat_map(|it| &it.spec).flat_map(|pod| &pod.containers);
    spec.medusa.is_some() || (status.last_backup_time.is_some() && containers.any(|it| it.name == MEDUSA_CONTAINER))
}
