//! An empty disk never passes for a member, even after every node has been down.

use std::collections::BTreeMap;

use lab::{Activity, Allowance, Inheritance, What};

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
async fn a_namespace_that_is_restored_without_status_and_one_pvc_replaces_that_member() {
    let (mut s, [a, ..]) = (Scenario::expecting_losses().await, pods());
    let tokens = s.tokens();
    s.restore_without(&[&a]).await;
    s.until_replacements(1).await;
    assert_eq!(s.tokens(), tokens);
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
