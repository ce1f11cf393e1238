//! Whether cass-operator serves a namespace, as its Lease tells.

use std::collections::BTreeMap;

use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::jiff::{SignedDuration, Timestamp};
use kube::runtime::watcher::Event;
use kube::{Client, ResourceExt};
use parking_lot::Mutex;

use crate::api::non_empty;
use crate::clients::kubernetes::{Namespace, Result};
use crate::plan::snapshot::CassOperatorLease;

pub const LEASE: &str = "b569adb7.cassandra.datastax.com";

/// A takeover cannot be undone, and a cass-operator whose pod is being replaced holds no Lease meanwhile.
const GRACE: SignedDuration = SignedDuration::from_secs(60);

pub struct CassOperatorLeases {
    /// The namespace of `--cass-operator-namespace`.
    home: Option<String>,
    /// By the namespace of the Lease.
    known: Mutex<BTreeMap<String, Known>>,
    /// The namespace of `--cass-operator-namespace`, until its Leases have been listed.
    unread: Mutex<Option<String>>,
}

#[derive(Clone)]
struct Known {
    holder: String,
    until: Timestamp,
    /// Once it has been read.
    pod: Option<HolderPod>,
    /// Unset while a new listing has yet to bring the Lease.
    is_listed: bool,
}

#[derive(Clone)]
struct HolderPod {
    /// Its WATCH_NAMESPACE.
    scope: String,
    service_account: String,
}

impl CassOperatorLeases {
    pub fn new(home: Option<String>) -> Self {
        Self { home, known: Mutex::default(), unread: Mutex::default() }
    }

    pub fn expect(&self, namespace: &str) {
        *self.unread.lock() = Some(namespace.into());
    }

    /// Takes in an event of the watch of `namespace`. Returns whether a term has begun or ended.
    pub fn follow(&self, namespace: Option<&str>, event: Event<Lease>) -> bool {
        let is_watched = |home: &str| namespace.is_none_or(|watched| watched == home);
        match event {
            Event::Apply(lease) | Event::InitApply(lease) => self.note(&lease),
            Event::Delete(lease) => self.known.lock().remove(&lease.namespace().unwrap_or_default()).is_some(),
            Event::InitDone => {
                let ended = self.known.lock().extract_if(.., |home, it| is_watched(home) && !it.is_listed).count();
                self.unread.lock().take_if(|unread| Some(&**unread) == namespace).is_some() || ended > 0
            }
            Event::Init => {
                self.known
                    .lock()
                    .iter_mut()
                    .filter(|(home, _)| is_watched(home))
                    .for_each(|(_, it)| it.is_listed = false);
                false
            }
        }
    }

    fn note(&self, lease: &Lease) -> bool {
        let (namespace, spec, now) =
            (lease.namespace().unwrap_or_default(), lease.spec.clone().unwrap_or_default(), Timestamp::now());
        let mut all = self.known.lock();
        let before = all.remove(&namespace).filter(|known| known.until > now);
        // A Lease that is given up loses its holder.
        let holder = non_empty(&spec.holder_identity).or(before.as_ref().map(|known| &*known.holder)).map(String::from);
        let (Some(holder), Some(renewed)) = (holder, spec.renew_time) else { return before.is_some() };
        let term = SignedDuration::from_secs(spec.lease_duration_seconds.unwrap_or(15).into());
        let until = renewed.0.saturating_add(term + GRACE).unwrap_or(Timestamp::MAX);
        let before = before.filter(|known| known.holder == holder);
        let is_news = before.as_ref().is_none_or(|before| until < before.until);
        all.insert(namespace, Known { holder, until, pod: before.and_then(|known| known.pod), is_listed: true });
        is_news
    }

    /// Reads past the watch, which may be what has fallen silent.
    pub async fn refresh(&self, client: &Client) -> Result<()> {
        let namespaces: Vec<_> = self.known.lock().keys().cloned().collect();
        for name in &namespaces {
            if let Some(lease) = (Namespace { client, name }).get_or_stand_in::<Lease>(LEASE).await? {
                self.note(&lease);
            }
        }
        Ok(())
    }

    /// Anybody can make a Lease and a pod in a namespace of their own, so a Lease elsewhere has to be vouched for: by
    /// `--cass-operator-namespace`, or by the rights of its pod. One whose pod is unknown counts only for its own
    /// namespace and for what `is_inherited`, and for the latter not if cass-operator is said to run somewhere else.
    pub async fn serving(&self, namespace: Namespace<'_>, is_inherited: bool) -> Option<CassOperatorLease> {
        let (all, now) = (self.known.lock().clone(), Timestamp::now());
        for (home, Known { holder, until, mut pod, .. }) in all.into_iter().filter(|(_, known)| known.until > now) {
            if pod.is_none() {
                pod = read_pod(Namespace { name: &home, ..namespace }, &holder).await;
                let mut all = self.known.lock();
                all.get_mut(&home).filter(|it| it.holder == holder).into_iter().for_each(|it| it.pod = pod.clone());
            }
            let (is_own, is_named) = (home == namespace.name, self.home.as_ref() == Some(&home));
            let serves = match pod {
                Some(pod) => pod.watches(namespace.name) && (is_own || is_named || pod.may_act(&home, namespace).await),
                None => is_own || (is_inherited && (is_named || self.home.is_none())),
            };
            if serves {
                return Some(CassOperatorLease::Holds { namespace: home, holder, until });
            }
        }
        self.unread.lock().clone().filter(|_| is_inherited).map(|namespace| CassOperatorLease::Unread { namespace })
    }
}

impl HolderPod {
    fn watches(&self, namespace: &str) -> bool {
        self.scope.is_empty() || self.scope.split(',').any(|name| name.trim() == namespace)
    }

    /// Without an answer it may, since two operators on one datacenter do more harm than none.
    async fn may_act(&self, home: &str, namespace: Namespace<'_>) -> bool {
        namespace.lets_operate(home, &self.service_account).await.unwrap_or_else(|error| {
            tracing::warn!(%error, "cannot check the rights of the holder of the Lease in namespace {home}");
            true
        })
    }
}

/// A holder is its pod's name, an underscore and a random part.
async fn read_pod(home: Namespace<'_>, holder: &str) -> Option<HolderPod> {
    let spec = home.get_or_stand_in::<Pod>(holder.split('_').next()?).await.ok()??.spec?;
    let mut variables = spec.containers.into_iter().flat_map(|container| container.env.unwrap_or_default());
    let variable = variables.find(|variable| variable.name == "WATCH_NAMESPACE").unwrap_or_default();
    let scope = match variable.value_from {
        Some(source) => (source.field_ref?.field_path == "metadata.namespace").then(|| home.name.into())?,
        None => variable.value.unwrap_or_default(),
    };
    Some(HolderPod { scope, service_account: spec.service_account_name.unwrap_or_else(|| "default".into()) })
}
