//! Whether cass-operator serves a namespace, as its Lease tells.

use std::collections::BTreeMap;

use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::jiff::{SignedDuration, Timestamp};
use kube::runtime::watcher::Event;
use kube::{Client, ResourceExt};
use parking_lot::Mutex;

use super::kubernetes::{Namespace, Result};
use crate::api::given;
use crate::plan::Rival;

pub const LEASE: &str = "b569adb7.cassandra.datastax.com";

/// A takeover cannot be undone, and a cass-operator whose pod is being replaced holds no Lease meanwhile.
const GRACE: SignedDuration = SignedDuration::from_secs(60);

#[derive(Default)]
pub struct Rivals {
    /// By the namespace of the Lease.
    known: Mutex<BTreeMap<String, Known>>,
    /// The namespace of `--cass-operator-namespace`, until its Leases have been listed.
    unread: Mutex<Option<String>>,
}

#[derive(Clone)]
struct Known {
    holder: String,
    until: Timestamp,
    /// Its WATCH_NAMESPACE, once its pod has been read.
    scope: Option<String>,
}

impl Rivals {
    pub fn expect(&self, namespace: &str) {
        *self.unread.lock() = Some(namespace.into());
    }

    /// Takes in an event of the watch of `namespace`. Returns whether a term has begun or ended.
    pub fn follow(&self, namespace: Option<&str>, event: Event<Lease>) -> bool {
        match event {
            Event::Apply(lease) | Event::InitApply(lease) => self.note(&lease),
            Event::Delete(lease) => self.known.lock().remove(&lease.namespace().unwrap_or_default()).is_some(),
            Event::InitDone => self.unread.lock().take_if(|unread| Some(&**unread) == namespace).is_some(),
            Event::Init => false,
        }
    }

    fn note(&self, lease: &Lease) -> bool {
        let (namespace, spec, now) =
            (lease.namespace().unwrap_or_default(), lease.spec.clone().unwrap_or_default(), Timestamp::now());
        let mut all = self.known.lock();
        let before = all.remove(&namespace).filter(|known| known.until > now);
        // A Lease that is given up loses its holder.
        let holder = given(&spec.holder_identity).or(before.as_ref().map(|known| &*known.holder)).map(String::from);
        let (Some(holder), Some(renewed)) = (holder, spec.renew_time) else { return before.is_some() };
        let term = SignedDuration::from_secs(spec.lease_duration_seconds.unwrap_or(15).into());
        let until = renewed.0.checked_add(term + GRACE).unwrap_or(now);
        let before = before.filter(|known| known.holder == holder);
        let is_news = before.as_ref().is_none_or(|before| until < before.until);
        all.insert(namespace, Known { holder, until, scope: before.and_then(|known| known.scope) });
        is_news
    }

    /// Reads past the watch, which may be what has fallen silent.
    pub async fn refresh(&self, client: &Client) -> Result<()> {
        let namespaces: Vec<_> = self.known.lock().keys().cloned().collect();
        for name in &namespaces {
            if let Some(lease) = (Namespace { client, name }).get::<Lease>(LEASE).await? {
                self.note(&lease);
            }
        }
        Ok(())
    }

    /// One whose pod does not tell what it serves counts for its own namespace, and for what `is_inherited`.
    pub async fn serving(&self, namespace: Namespace<'_>, is_inherited: bool) -> Option<Rival> {
        let (all, now) = (self.known.lock().clone(), Timestamp::now());
        for (home, Known { holder, until, mut scope }) in all.into_iter().filter(|(_, known)| known.until > now) {
            if scope.is_none() {
                scope = read_scope(Namespace { name: &home, ..namespace }, &holder).await;
                let mut all = self.known.lock();
                all.get_mut(&home).filter(|it| it.holder == holder).into_iter().for_each(|it| it.scope = scope.clone());
            }
            let serves = |scope: String| scope.is_empty() || scope.split(',').any(|name| name.trim() == namespace.name);
            if scope.map_or(is_inherited || home == namespace.name, serves) {
                return Some(Rival::Holds { namespace: home, holder, until });
            }
        }
        self.unread.lock().clone().filter(|_| is_inherited).map(|namespace| Rival::Unread { namespace })
    }
}

/// A holder is its pod's name, an underscore and a random part.
async fn read_scope(home: Namespace<'_>, holder: &str) -> Option<String> {
    let pod = home.get::<Pod>(holder.split('_').next()?).await.ok()??;
    let mut variables = pod.spec?.containers.into_iter().flat_map(|container| container.env.unwrap_or_default());
    let Some(variable) = variables.find(|variable| variable.name == "WATCH_NAMESPACE") else {
        return Some(String::new());
    };
    match variable.value_from {
        Some(source) => (source.field_ref?.field_path == "metadata.namespace").then(|| home.name.into()),
        None => Some(variable.value.unwrap_or_default()),
    }
}
