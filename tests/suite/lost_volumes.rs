//! An empty disk never passes for a member, even after every node has been down.

use std::collections::BTreeMap;

use lab::{Activity, Allowance, Inheritance, Treatment, What};

use crate::support::*;

impl Scenario {
    async fn stop(&self) {
        self.nodes.allow(Allowance::Outage);
        self.patch(DATACENTER, "dc1", json!({"spec": {"stopped": true}})).await;
        self.until_condition("dc1", "Stopped", "True").await;
    }

    async fn resume(&self) {
        self.patch(DATACENTER, "dc1", json!({"spec": {"stopped": false}})).await;
    }

    async fn delete_claim(&self, pod: &str) {
        self.delete(CLAIM, &claim(pod)).await;
        self.until_gone(CLAIM, &claim(pod)).await;
    }

    /// As when the namespace comes back from a backup that lacks these PVCs.
    async fn restore_without(&mut self, pods: &[&str]) {
        self.stop().await;
        self.kill_operator();
        for pod in pods {
            self.delete_claim(pod).await;
        }
        self.lose_status().await;
        self.resume().await;
        self.start_operator(&[]);
    }

    /// A replacement has the tokens of its member, and a node that joined beside that member has others.
    fn tokens(&self) -> BTreeMap<String, Vec<i64>> {
        self.ring("demo").members.into_iter().map(|member| (member.pod, member.tokens)).collect()
    }

    /// The word that follows `prefix` in the message of Ready.
    async fn advised(&self, prefix: &str) -> String {
        self.until_told("dc1", &[prefix]).await;
        let ready = self.condition("dc1", "Ready").await;
        text(&ready["message"]).split_once(prefix).unwrap().1.split([' ', ';']).next().unwrap().into()
    }
}

fn pods() -> [String; 3] {
    ["a", "b", "c"].map(|rack| pod_in(rack, 0))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_disk_that_is_wiped_during_a_full_stop_replaces_its_member() {
    let (s, [a, ..]) = (Scenario::expecting_losses().await, pods());
    let tokens = s.tokens();
    s.stop().await;
    s.nodes.wipe(&s.namespace, &a);
    s.resume().await;
    s.until_replacements(1).await;
    assert_eq!((s.tokens(), s.pods_that(What::Replaced)), (tokens, vec![a]));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_pvc_that_is_deleted_during_a_full_stop_replaces_its_member() {
    let (s, [_, b, _]) = (Scenario::expecting_losses().await, pods());
    let tokens = s.tokens();
    s.stop().await;
    s.delete_claim(&b).await;
    s.resume().await;
    s.until_replacements(1).await;
    assert_eq!(s.tokens(), tokens);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_namespace_that_is_restored_without_status_and_one_pvc_replaces_that_member() {
    let (mut s, [a, ..]) = (Scenario::expecting_losses().await, pods());
    let tokens = s.tokens();
    s.restore_without(&[&a]).await;
    s.until_replacements(1).await;
    assert_eq!(s.tokens(), tokens);
}

#[tokio::test(flavor = "multi_thread")]
async fn members_whose_racks_nothing_records_are_replaced_as_the_user_says() {
    let (mut s, [a, b, _]) = (Scenario::expecting_losses().await, pods());
    let (tokens, recorded) = (s.tokens(), s.get(DATACENTER, "dc1").await["status"]["nodeStatuses"].take());
    s.restore_without(&[&a, &b]).await;
    s.until_warned("UnknownMember", &format!("kubectl annotate --overwrite pvc {}", claim(&a))).await;
    assert_eq!(s.pods_that(What::Joined).len(), 3);

    s.patch(CLAIM, &claim(&a), json!({"metadata": {"annotations": {key("lost-member"): recorded[&a]["ip"]}}})).await;
    s.patch(CLAIM, &claim(&b), json!({"metadata": {"annotations": {key("lost-member"): recorded[&b]["ip"]}}})).await;
    s.until_replacements(2).await;
    assert_eq!(s.tokens(), tokens);
}

#[tokio::test(flavor = "multi_thread")]
async fn two_wiped_disks_are_replaced_one_at_a_time() {
    for is_full_stop in [false, true] {
        let (s, [a, b, _]) = (Scenario::expecting_losses().await, pods());
        let (tokens, seen) = (s.tokens(), s.nodes.history().len());
        s.nodes.allow(Allowance::Outage);
        if is_full_stop {
            s.stop().await;
        }
        [&a, &b].iter().for_each(|pod| s.nodes.wipe(&s.namespace, pod));
        if is_full_stop {
            s.resume().await;
        } else {
            tokio::join!(s.delete("Pod", &a), s.delete("Pod", &b));
        }
        s.until_replacements(2).await;
        let history = s.nodes.history().into_iter().skip(seen).filter(|it| [&a, &b].contains(&&it.pod));
        let steps: Vec<_> = history.map(|it| it.what).filter(|it| matches!(it, What::Launched | What::Up)).collect();
        assert_eq!(steps, [What::Launched, What::Up, What::Launched, What::Up]);
        assert_eq!(s.tokens(), tokens);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn when_every_disk_is_wiped_a_new_ring_begins_only_on_request() {
    let s = Scenario::expecting_losses().await;
    let old = s.host_ids("dc1").await;
    s.stop().await;
    pods().iter().for_each(|pod| s.nodes.wipe(&s.namespace, pod));
    s.resume().await;
    s.until_warned("AllVolumesLost", "restore a backup").await;
    let listed = s.advised(&format!("{}=", key("forget-nodes"))).await;
    s.reconcile(2).await;
    assert_eq!((s.pods_that(What::Launched).len(), &s.host_ids("dc1").await), (3, &old));

    s.patch(DATACENTER, "dc1", json!({"metadata": {"annotations": {key("forget-nodes"): listed}}})).await;
    s.until_ready("dc1").await;
    s.assert_whole(3).await;
    assert!(s.host_ids("dc1").await.values().all(|id| !listed.contains(id)));
    let ring = s.ring("demo");
    assert_eq!(ring.roles["demo-superuser"].password, s.password("demo-superuser").await);
    assert_eq!(ring.keyspaces["system_auth"]["dc1"], "3");
}

#[tokio::test(flavor = "multi_thread")]
async fn no_node_starts_at_the_address_of_a_member_that_is_yet_to_be_replaced() {
    let (s, [a, b, _]) = (Scenario::expecting_losses().await, pods());
    let tokens = s.tokens();
    s.nodes.swap_addresses(&s.namespace, &a, &b);
    s.stop().await;
    s.nodes.wipe(&s.namespace, &a);
    s.resume().await;
    s.until_replacements(1).await;
    assert_eq!(s.tokens(), tokens);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_replacement_is_repaired_and_the_roles_are_set_again() {
    // Each range of each keyspace has to fail twice, so there are few.
    let (s, [a, ..]) = (Scenario::running(&three_racks(setting("num_tokens", 1))).await, pods());
    s.nodes.allow(Allowance::DataLoss);
    let roles_set = || s.pods_that(What::RoleSet("demo-superuser".into())).len();
    let before = roles_set();
    s.nodes.create_keyspace(&s.namespace, "demo", "shop", &[("dc1", 3)]);
    pods().iter().for_each(|pod| s.nodes.fail_jobs(&s.namespace, pod, usize::MAX));
    s.lose_volume(&a).await;
    let failed = s.advised("CassandraTask ").await;
    s.until_warned("RepairFailed", &format!("{failed} failed to repair {a}; delete it")).await;
    assert_eq!(roles_set(), before + 1);

    pods().iter().for_each(|pod| s.nodes.fail_jobs(&s.namespace, pod, 0));
    s.delete(TASK, &failed).await;
    s.until_condition("dc1", "RepairPending", "False").await;
    s.until_replacements(1).await;
    for keyspace in ["shop", "system_auth"] {
        assert!(s.jobs("repair").iter().any(|(_, arguments)| arguments["keyspace"] == keyspace), "{keyspace}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_copy_of_a_pvc_under_another_ordinal_is_no_member() {
    let s = Scenario::running(&datacenter(json!({"size": 2}))).await;
    let original = s.get(CLAIM, &claim(&pod(0))).await;
    for ordinal in [1_767_225_600, 700] {
        let (labels, annotations) = (&original["metadata"]["labels"], &original["metadata"]["annotations"]);
        let metadata = json!({"name": claim(&pod(ordinal)), "labels": labels, "annotations": annotations});
        let spec = merged(original["spec"].clone(), json!({"volumeName": null}));
        s.apply(&json!({"apiVersion": "v1", "kind": CLAIM, "metadata": metadata, "spec": spec})).await;
    }
    s.nodes.allow(Allowance::DataLoss);
    s.succeed(&task("replace", "replacenode", json!({"pod_name": pod(0)}))).await;
    s.converge(&datacenter(json!({"size": 3}))).await;
    s.assert_whole(3).await;
    assert_eq!(s.list(CLAIM).await.len(), 5);
}

#[tokio::test(flavor = "multi_thread")]
async fn when_every_disk_is_wiped_a_backup_can_be_restored() {
    let s = Scenario::running(&with_medusa("dc1", json!({}))).await;
    s.back_up_and_move_on().await;
    s.stop().await;
    (0..2).for_each(|ordinal| s.nodes.wipe(&s.namespace, &pod(ordinal)));
    s.resume().await;
    s.until_warned("AllVolumesLost", "restore a backup").await;
    s.succeed(&restore_job("undo", "first")).await;
    s.until_ready("dc1").await;
    s.assert_rows(RACK, "old");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_volume_that_is_brought_back_starts_as_its_member() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    let (ids, roles) = (s.host_ids("dc1").await, s.ring("demo").roles);
    s.nodes.allow(Allowance::DataLoss);
    s.lose_volume(&pod(0)).await;
    s.until_warned("AllVolumesLost", "bring the volumes back and delete the pods").await;
    s.stop().await;
    let past = Inheritance { host_id: Some(ids[&pod(0)].clone()), roles, activity: Activity::Idle };
    s.nodes.inherit(&s.uids(CLAIM).await[&claim(&pod(0))], past);
    s.resume().await;
    s.until_ready("dc1").await;
    assert_eq!((s.host_ids("dc1").await, s.pods_that(What::Joined).len()), (ids, 1));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_empty_datacenter_is_replaced_from_another_only_on_request_if_that_lacks_a_keyspace() {
    let s = Scenario::running(&datacenter(json!({}))).await;
    s.converge(&named("dc2", json!({}))).await;
    s.nodes.create_keyspace(&s.namespace, "demo", "orders", &[("dc1", 1)]);
    s.stop().await;
    s.nodes.wipe(&s.namespace, &pod(0));
    s.resume().await;
    s.until_warned("AllVolumesLost", "keyspace orders has no second copy").await;
    let listed = s.advised(&format!("{}=", key("forget-nodes"))).await;
    assert_eq!(s.pods_that(What::Launched).len(), 2);

    s.patch(DATACENTER, "dc1", json!({"metadata": {"annotations": {key("forget-nodes"): listed}}})).await;
    s.until_ready("dc1").await;
    assert_eq!(s.pods_that(What::Replaced), [pod(0)]);
}

#[tokio::test(flavor = "multi_thread")]
async fn disregarding_a_dead_node_does_not_let_an_empty_one_join_beside_its_member() {
    let (mut s, [a, b, _]) = (Scenario::expecting_losses().await, pods());
    let (tokens, dead) = (s.tokens(), s.host_ids("dc1").await.remove(&b));
    s.nodes.unschedulable(&s.namespace, &b);
    s.restore_without(&[&a]).await;
    s.patch(DATACENTER, "dc1", json!({"metadata": {"annotations": {key("disregard-nodes"): dead}}})).await;
    s.until("the replacement", async || s.pods_that(What::Replaced) == [a.clone()]).await;
    assert_eq!(s.tokens(), tokens);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_repair_that_the_nodes_cannot_run_is_struck_off_by_hand() {
    let (s, [a, ..]) = (Scenario::expecting_losses().await, pods());
    s.nodes.tap.set(|call| match call.path.ends_with("/rangetoendpoint") {
        true => Treatment::Refuse(404, "".into()),
        false => Treatment::Pass,
    });
    s.lose_volume(&a).await;
    s.until_warned("RepairFailed", &format!("kubectl annotate pvc {} {}-", claim(&a), key("repair-task"))).await;
    s.patch(CLAIM, &claim(&a), json!({"metadata": {"annotations": {key("repair-task"): null}}})).await;
    s.until_replacements(1).await;
}
