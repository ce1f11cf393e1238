//! Each reason for waiting becomes a warning, and the remedy that it names leads to Ready.
//!
//! The reasons that take a real API server, a failing Medusa or cass-operator have their cases among the scenarios.

use std::sync::Arc;

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use serde_json::json;

use crate::api::{MedusaRestoreJob, keys, stored_time};
use crate::model::restore::Evidence;
use crate::model::{ConditionType, Metadata, Reason};
use crate::plan::snapshot::{Probe, Roles};
use crate::simulate::testbed::{Testbed, assert_mentions, new_config, pod, sized};

/// Lets the fault last for these minutes, expects the warning, and applies the remedy.
#[track_caller]
fn follow(bed: &mut Testbed, minutes: i64, reason: Reason, told: &str, remedy: impl FnOnce(&mut Testbed)) {
    bed.settle();
    assert_eq!(bed.alarm().is_some(), minutes == 0, "{}", bed.told());
    bed.wait(60 * minutes);
    bed.settle();
    assert_eq!(bed.alarm(), Some(reason.into()), "{}", bed.told());
    bed.assert_warned(reason, told);
    remedy(bed);
    bed.settle();
    bed.wait(300);
    bed.settle();
    assert!(bed.is(ConditionType::Ready) && bed.alarm().is_none() && bed.status().waiting.is_none(), "{}", bed.told());
}

fn three() -> Testbed {
    Testbed::ready(sized(3, "abc"))
}

#[test]
fn waiting_for_pods() {
    let mut bed = three();
    bed.lose_pod("a-0").tick();
    follow(bed.freeze("a-0"), 5, Reason::WaitingForPods, "kubectl describe", |bed| _ = bed.free("a-0"));
}

#[test]
fn pod_cannot_run() {
    let mut bed = three();
    bed.strand("a-0");
    follow(&mut bed, 0, Reason::PodCannotRun, "a-0 cannot run: Unschedulable", |bed| _ = bed.free("a-0"));
}

#[test]
fn pod_stuck_terminating() {
    let mut bed = three();
    let told = "once that machine is surely off, run kubectl delete pod a-0 --force";
    follow(bed.lose_worker("a-0"), 1, Reason::PodStuckTerminating, told, |bed| _ = bed.free("a-0"));
}

#[test]
fn stopped() {
    let mut bed = three();
    follow(bed.lose_worker("a-0").edit(json!({"stopped": true})), 1, Reason::PodStuckTerminating, "--force", |bed| {
        bed.free("a-0").settle();
        bed.wait(86_400);
        bed.settle();
        assert_eq!((bed.alarm(), bed.is(ConditionType::Stopped)), (None, true));
        assert_mentions(&bed.told(), "set spec.stopped to false");
        bed.edit(json!({"stopped": false}));
    });
}

#[test]
fn paused() {
    let mut bed = Testbed::new(sized(1, "a"));
    bed.annotate(keys::RECONCILIATION_POLICY, "skip").settle();
    bed.wait(86_400);
    bed.settle();
    assert_eq!((bed.alarm(), bed.told().contains("remove the annotation")), (None, true));
    bed.unannotate(keys::RECONCILIATION_POLICY).settle();
    bed.assert_whole(1);
}

#[test]
fn starting_and_waiting_for_turn() {
    let mut bed = three();
    bed.annotate(keys::ALLOW_PARALLEL_STARTS, "false").stall("a-0").lose_pod("a-0").lose_pod("b-0").settle();
    assert_mentions(&bed.told(), "b-0 waits for its turn");
    bed.wait(600);
    follow(&mut bed, 10, Reason::Starting, "if it hangs, delete the pod", |bed| _ = bed.lose_pod("a-0").free("a-0"));
}

#[test]
fn joining() {
    let mut bed = three();
    let delete = |bed: &mut Testbed| _ = bed.lose_pod("a-1").free("a-1");
    follow(bed.stall("a-1").edit(json!({"size": 4})), 30, Reason::Joining, "delete its pod", delete);
}

#[test]
fn node_down() {
    let mut bed = three();
    bed.pod_mut("a-0").ready_since = None;
    follow(&mut bed, 2, Reason::NodeDown, "delete the pod", |bed| _ = bed.lose_pod("a-0"));
}

#[test]
fn node_unreachable() {
    let set = |bed: &mut Testbed, probe| _ = bed.world_mut().probes.insert(pod("a-0"), probe);
    let mut bed = three();
    set(&mut bed, Probe::Unreachable("no answer".into()));
    follow(&mut bed, 0, Reason::NodeUnreachable, "network policies", |bed| set(bed, Probe::Answers));
}

#[test]
fn start_failed() {
    let mut bed = three();
    bed.annotate(keys::RECONCILIATION_POLICY, "skip").kill("a-0");
    follow(&mut bed, 0, Reason::StartFailed, "delete the pod", |bed| _ = bed.lose_pod("a-0"));
}

#[test]
fn updating_waiting_to_join_and_scaling_down() {
    for (reason, minutes, edit) in [
        (Reason::Updating, 10, new_config()),
        (Reason::WaitingToJoin, 10, json!({"size": 5})),
        (Reason::ScalingDown, 30, json!({"size": 3})),
    ] {
        let mut bed = Testbed::ready(sized(4, "abc"));
        let id = bed.add_to_ring("dc1", crate::model::ring::State::Normal, false);
        let told = format!("list host ID {id} in the annotation");
        follow(bed.edit(edit), minutes, reason, &told, |bed| _ = bed.annotate(keys::DISREGARD_NODES, &id));
    }
}

#[test]
fn replacing_nodes() {
    let mut bed = Testbed::ready(sized(1, "a"));
    let mut task = bed.task("replace", "replacenode", json!({"pod_name": pod("a-0"), "accept_data_loss": true}));
    (0..2).for_each(|_| _ = bed.drive(&mut task));
    follow(&mut bed, 10, Reason::ReplacingNodes, "no other node is up", |bed| bed.world_mut().tasks.clear());
}

#[test]
fn volume_lost() {
    let mut bed = three();
    let id = bed.add_to_ring("dc2", crate::model::ring::State::Normal, false);
    follow(bed.lose_pvc("a-0"), 10, Reason::VolumeLost, "list host ID", |bed| {
        _ = bed.annotate(keys::DISREGARD_NODES, &id)
    });
}

#[test]
fn all_volumes_lost() {
    let mut bed = Testbed::ready(sized(1, "a"));
    let id = bed.host_id("a-0");
    bed.lose_pvc("a-0").forget_ring();
    follow(&mut bed, 0, Reason::AllVolumesLost, "forget-nodes", |bed| _ = bed.annotate(keys::FORGET_NODES, &id));
}

#[test]
fn replicating_and_creating_roles() {
    let list = |bed: &mut Testbed| bed.world_mut().schema.as_mut().unwrap().roles = Roles::Listed(Default::default());
    let options = json!({"additional-jvm-opts": ["-Dcassandra.system_distributed_replication=dc1:1"]});
    let own = json!({"config": {"jvm-server-options": options}});
    for (spec, minutes, reason) in [(json!({}), 5, Reason::Replicating), (own, 10, Reason::CreatingRoles)] {
        let mut bed = Testbed::new(spec);
        bed.with_provisional_password().world_mut().schema.as_mut().unwrap().roles = Roles::Unknown;
        follow(&mut bed, minutes, reason, "nodetool", list);
    }
}

#[test]
fn role_exists() {
    let mut bed = Testbed::new(sized(1, "a"));
    bed.with_provisional_password().world_mut().schema.as_mut().unwrap().roles =
        Roles::Listed([("demo-superuser".into(), true)].into());
    follow(&mut bed, 0, Reason::RoleExists, "kubectl annotate secret", |bed| {
        let secret = Arc::make_mut(bed.world_mut().secrets.get_mut("demo-superuser").unwrap());
        secret.metadata.annotations.as_mut().unwrap().remove(keys::PROVISIONAL_PASSWORD);
    });
}

#[test]
fn unusable_secret() {
    let mut bed = three();
    follow(
        bed.edit(json!({"users": [{"secretName": "app", "superuser": false}]})),
        0,
        Reason::UnusableSecret,
        "app",
        |bed| {
            let data = ["username", "password"].map(|key| (key.into(), ByteString("app".into())));
            bed.world_mut()
                .secrets
                .insert("app".into(), Secret { data: Some(data.into()), ..Default::default() }.into());
        },
    );
}

#[test]
fn invalid_spec() {
    let mut bed = three();
    follow(bed.edit(json!({"size": 2})), 0, Reason::InvalidSpec, "raise size", |bed| _ = bed.edit(json!({"size": 3})));
}

#[test]
fn deleting() {
    let mut bed = three();
    let now = stored_time(bed.world().now);
    let service = Arc::make_mut(bed.world_mut().objects.services.get_mut("demo-dc1-service").unwrap());
    service.metadata.deletion_timestamp = Some(now);
    follow(&mut bed, 5, Reason::Deleting, "finalizer", |bed| {
        _ = bed.world_mut().objects.services.remove("demo-dc1-service")
    });
}

#[test]
fn resizing_volumes() {
    let set = |bed: &mut Testbed, size: &str| {
        bed.pvc_mut("a-0").status = serde_json::from_value(json!({"capacity": {"storage": size}})).unwrap();
    };
    let mut bed = three();
    set(bed.annotate(keys::ALLOW_STORAGE_CHANGES, "true"), "4Gi");
    follow(&mut bed, 30, Reason::ResizingVolumes, "kubectl describe pvc", |bed| set(bed, "5Gi"));
}

#[test]
fn claim_outdated() {
    let mut bed = Testbed::ready(sized(1, "a"));
    bed.faults.stranded.insert(pod("a-1"));
    bed.edit(json!({"size": 2})).settle();
    let spec = bed.pvc_mut("a-1").spec.as_mut().unwrap();
    (spec.volume_name, spec.resources) =
        (None, serde_json::from_value(json!({"requests": {"storage": "5Pi"}})).unwrap());
    follow(&mut bed, 0, Reason::ClaimOutdated, "delete it and its pod", |bed| _ = bed.free("a-1").lose_pvc("a-1"));
}

#[test]
fn repair_failed() {
    let mut bed = three();
    bed.lose_pvc("a-0").until_true(|bed| !bed.world().tasks.is_empty());
    Arc::make_mut(&mut bed.world_mut().tasks[0]).status.as_mut().unwrap().conditions.clear();
    follow(&mut bed, 0, Reason::RepairFailed, "delete it to try again", |bed| bed.world_mut().tasks.clear());
}

#[test]
fn scaling_down() {
    let mut bed = Testbed::ready(sized(3, "a"));
    let delete = |bed: &mut Testbed| _ = bed.lose_pod("a-2").free("a-2");
    follow(bed.stall("a-2").edit(json!({"size": 2})), 30, Reason::ScalingDown, "delete its pod", delete);
    bed.assert_whole(2);
}

#[test]
fn stopping() {
    let mut bed = three();
    let resume = |bed: &mut Testbed| _ = bed.free("a-0").edit(json!({"stopped": false}));
    follow(bed.freeze("a-0").edit(json!({"stopped": true})), 5, Reason::Stopping, "kubectl describe", resume);
}

#[test]
fn reconcile_failed_and_creating_task() {
    let mut bed = three();
    bed.faults.lacks_task_crd = true;
    follow(bed.edit(json!({"size": 4})), 0, Reason::ReconcileFailed, "does not serve cassandratasks", |bed| {
        bed.wait(600);
        bed.pass();
        bed.assert_warned(Reason::CreatingTask, "the CRD of CassandraTask is installed");
        bed.faults.lacks_task_crd = false;
    });
}

#[test]
fn restoring() {
    // The controller reads the record back from its ConfigMap.
    let run = |bed: &mut Testbed| {
        for _ in 0..20 {
            bed.pass();
            let record = bed.world().objects.config_maps["demo-dc1-restore"].metadata.annotation(keys::RESTORE_RECORD);
            bed.world_mut().restores = serde_json::from_str(record.unwrap()).unwrap();
            bed.tick();
        }
    };
    let mut bed = super::with_medusa();
    bed.services.storage = vec!["old".into()];
    let mut job: MedusaRestoreJob = bed.create("undo", json!({"backup": "old"}));
    bed.drive(&mut job);
    run(&mut bed);
    assert_eq!(bed.alarm(), None);
    bed.wait(120 * 60);
    run(&mut bed);
    bed.assert_warned(Reason::Restoring, "the log of container medusa-restore");
    bed.world_mut().restore_evidence = ["a-0", "a-1"].map(|name| (pod(name), Evidence::Restored)).into();
    run(&mut bed);
    bed.assert_whole(2);
}
