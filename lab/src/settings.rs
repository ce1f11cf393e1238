use std::time::Duration;

/// How the simulated cluster behaves. The default is quick, for tests; real times are noted for comparison.
#[derive(Clone, Debug)]
pub struct Settings {
    /// From a pod getting its address, or a container being killed, to the management API listening.
    pub container_start: Duration,
    /// From launch to the API answering, for a node that need not join. Really about a minute.
    pub cassandra_start: Duration,
    /// How much longer an empty node takes to join. Really a minute or more.
    pub join: Duration,
    /// How long a decommission takes. Gossip says `LEFT` halfway through. Really a minute or more.
    pub leave: Duration,
    /// How long any other job takes.
    pub job: Duration,
    /// How long a starting node tries to reach a seed before it dies. Really 30 s.
    pub seed_timeout: Duration,
    /// How long peers take a crashed node for alive. Really 20 s.
    pub crash_detection: Duration,
    /// From the API answering to CQL being served and `RPC_READY` gossiped. Really 3 s.
    pub rpc_ready_lag: Duration,
    /// How long gossip lists an abandoned address, or a node that died joining. Really about a minute.
    pub gossip_linger: Duration,
    /// How long a node's backup takes. For the first half, storage does not know of it.
    pub backup: Duration,
    /// How often a node looks for new certificates. Really ten minutes.
    pub tls_reload: Duration,
    /// How long a second of a readiness probe's period lasts.
    pub readiness_second: Duration,
    /// Has the nodes answer reads of one table over CQL. Otherwise their CQL port is closed.
    pub cql: bool,
    /// Gives pods the address `::1`, so only one can run at a time.
    pub ipv6: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            container_start: Duration::from_millis(100),
            cassandra_start: Duration::from_millis(300),
            join: Duration::from_millis(400),
            leave: Duration::from_millis(600),
            job: Duration::from_millis(50),
            seed_timeout: Duration::from_secs(2),
            crash_detection: Duration::from_secs(1),
            rpc_ready_lag: Duration::from_millis(150),
            gossip_linger: Duration::from_secs(2),
            backup: Duration::from_millis(600),
            tls_reload: Duration::from_secs(1),
            readiness_second: Duration::from_millis(100),
            cql: false,
            ipv6: false,
        }
    }
}
