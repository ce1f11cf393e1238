//! Every example, applied side by side.

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn the_examples_run_in_one_namespace() {
    let s = Scenario::new().await;
    s.apply(&secret("backup-credentials", json!({"credentials": "[default]"}))).await;
    let kubectl = |line: &str| {
        let mut command = PLANE.kubectl();
        command.current_dir(repository("")).args(["-n", &s.namespace]).args(line.split(' '));
        let output = tokio::task::block_in_place(|| run(&mut command, ""));
        assert!(output.success && output.stderr.is_empty(), "{}", output.stderr);
        output.stdout
    };
    // `create` refuses an object that another example has made.
    kubectl("create --recursive -f examples");
    s.succeed(&medusa(BACKUP_JOB, "before-upgrade", json!({"cassandraDatacenter": "backed-up"}))).await;
    // The clone was refused while its backup did not exist, and would be looked at again within a minute.
    kubectl("annotate cassandradatacenter staging example.com/poke=1");
    for name in s.uids(DATACENTER).await.keys() {
        s.until_ready(name).await;
        assert_eq!(s.get(DATACENTER, name).await["status"]["warnings"], Value::Null);
    }
    kubectl("wait scheduledtasks,medusabackupschedules --all --for=condition=Ready --timeout=60s");
    // The simulated nodes speak no CQL, so this is as far as a valid role or keyspace comes.
    for kind in [ROLE, KEYSPACE] {
        for name in s.uids(kind).await.keys() {
            s.until_reason(kind, name, "TargetUnreachable").await;
        }
    }
}
