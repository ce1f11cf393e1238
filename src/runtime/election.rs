//! Leader election by compare-and-swap on a Lease. Only this machine's monotonic clock is trusted.

use std::time::Duration;

use clap::Args;
use k8s_openapi::api::coordination::v1::{Lease, LeaseSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use k8s_openapi::jiff::Timestamp;
use kube::api::{ObjectMeta, PostParams};
use kube::{Api, Client};
use rsa::rand_core::{OsRng, RngCore};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::api::unreadable;
use crate::clients::kubernetes::guarded::Guarded;

#[derive(Args)]
#[command(next_help_heading = "Leader election")]
#[group(id = "election")]
pub struct Options {
    /// Act only while holding a Lease, so that several replicas can run
    #[arg(long)]
    leader_elect: bool,
    /// The Lease's name
    #[arg(long, default_value = "cassandra-operator", value_name = "NAME")]
    leader_election_id: String,
    /// The Lease's namespace; by default the pod's, or the kubeconfig's
    #[arg(long, value_name = "NAME")]
    leader_election_namespace: Option<String>,
    /// How long the others wait for a silent leader. It stops by itself after two thirds of this
    #[arg(long, default_value_t = 15, value_name = "SECONDS", value_parser = clap::value_parser!(u16).range(3..))]
    leader_election_lease_duration: u16,
}

pub struct Election {
    leases: Api<Guarded<Lease>>,
    name: String,
    identity: String,
    duration: Duration,
    /// The Lease as last read, and when that version of it was first seen.
    seen: Option<(Option<Lease>, Instant)>,
    /// Until when this process may act. Set once it has won.
    term_ends: Option<Instant>,
}

impl Election {
    pub fn new(client: &Client, options: &Options) -> Option<Self> {
        let namespace = options.leader_election_namespace.as_deref().unwrap_or(client.default_namespace());
        // A restarted container has the same host name, and is another candidate.
        let host = std::env::var("HOSTNAME").unwrap_or_else(|_| "operator".into());
        options.leader_elect.then(|| Self {
            leases: Api::namespaced(client.clone(), namespace),
            name: options.leader_election_id.clone(),
            identity: format!("{host}_{:016x}", OsRng.next_u64()),
            duration: Duration::from_secs(options.leader_election_lease_duration.into()),
            seen: None,
            term_ends: None,
        })
    }

    /// Returns once this process leads.
    pub async fn win(&mut self) {
        tracing::info!(lease = self.name, identity = self.identity, "standing by");
        while !self.attempt().await {
            sleep(self.pause()).await;
        }
        tracing::info!("leading");
    }

    /// Renews the Lease, and returns when this process must stop acting.
    pub async fn hold(&mut self) {
        while let Some(end) = self.term_ends {
            let renewal = async {
                sleep(self.pause()).await;
                self.attempt().await
            };
            if timeout_at(end, renewal).await.is_err() || !self.holds(self.last_seen()) {
                return;
            }
        }
    }

    /// Lets a successor take over at once. The controllers must have stopped.
    pub async fn release(&self) {
        let release = async {
            if let Some(mut lease) = self.read().await?.filter(|lease| self.holds(Some(lease))) {
                lease.spec.get_or_insert_default().holder_identity = None;
                self.leases.replace(&self.name, &PostParams::default(), &Guarded(lease)).await?;
            }
            Ok::<_, kube::Error>(())
        };
        if self.term_ends.is_some() && !matches!(timeout(self.duration / 3, release).await, Ok(Ok(()))) {
            tracing::warn!("cannot release the Lease; a successor will wait for it to expire");
        }
    }

    /// No time in the Lease is relied on, so an unreadable one is waited out and overwritten like any other.
    async fn read(&self) -> kube::Result<Option<Lease>> {
        let mut lease = self.leases.get_opt(&self.name).await?.map(|Guarded(lease)| lease);
        lease.as_mut().and_then(|lease| unreadable::take_problem(&mut lease.metadata));
        Ok(lease)
    }

    fn pause(&self) -> Duration {
        self.duration / 8
    }

    fn last_seen(&self) -> Option<&Lease> {
        self.seen.as_ref()?.0.as_ref()
    }

    fn holds(&self, lease: Option<&Lease>) -> bool {
        lease.and_then(holder) == Some(&self.identity)
    }

    /// Takes or renews the Lease if it may.
    async fn attempt(&mut self) -> bool {
        // The others count from when they see the write, which cannot be earlier than this.
        let began = Instant::now();
        match timeout(self.duration / 3, self.swap()).await {
            Ok(Ok(true)) => {
                self.term_ends = Some(began + self.duration * 2 / 3);
                return true;
            }
            Ok(Ok(false)) => {}
            Ok(Err(kube::Error::Api(status))) if status.code == 409 => {}
            Ok(Err(kube::Error::Api(status))) if status.code == 403 => {
                tracing::error!("missing permission: grant get, create and update on leases: {}", status.message)
            }
            Ok(Err(error)) => tracing::warn!(%error, "cannot take or renew the Lease"),
            Err(_) => tracing::warn!("cannot take or renew the Lease: the API server gave no answer in time"),
        }
        false
    }

    async fn swap(&mut self) -> kube::Result<bool> {
        let live = self.read().await?;
        // Deleting the Lease does not end its holder's term.
        let claim = live.clone().or_else(|| self.last_seen().cloned());
        let since = self.seen.take().filter(|(seen, _)| *seen == claim).map_or_else(Instant::now, |(_, since)| since);
        self.seen = Some((claim.clone(), since));

        let is_ours = self.holds(claim.as_ref());
        let is_free = claim.as_ref().and_then(holder).is_none();
        let old = claim.and_then(|lease| lease.spec).unwrap_or_default();
        let term = old.lease_duration_seconds.map_or(self.duration, |it| Duration::from_secs(it.unsigned_abs().into()));
        if !is_ours && !is_free && since.elapsed() < term {
            return Ok(false);
        }

        let now = Some(MicroTime(Timestamp::now()));
        let spec = Some(LeaseSpec {
            holder_identity: Some(self.identity.clone()),
            lease_duration_seconds: Some(self.duration.as_secs() as i32),
            acquire_time: if is_ours { old.acquire_time } else { now.clone() },
            renew_time: now,
            lease_transitions: Some(old.lease_transitions.map_or(0, |count| count.saturating_add((!is_ours).into()))),
            ..Default::default()
        });
        let written = match live {
            // The resource version in its metadata makes this fail if another candidate was quicker.
            Some(live) => {
                self.leases.replace(&self.name, &PostParams::default(), &Guarded(Lease { spec, ..live })).await?
            }
            None => {
                let metadata = ObjectMeta { name: Some(self.name.clone()), ..Default::default() };
                self.leases.create(&PostParams::default(), &Guarded(Lease { metadata, spec })).await?
            }
        };
        self.seen = Some((Some(written.0), Instant::now()));
        Ok(true)
    }
}

fn holder(lease: &Lease) -> Option<&str> {
    crate::api::non_empty(&lease.spec.as_ref()?.holder_identity)
}
