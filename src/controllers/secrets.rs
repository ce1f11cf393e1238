//! The Secrets that datacenters name. Only those are read and held, however many the namespace has.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::clients::kubernetes::{Namespace, Result};

/// By namespace and name.
#[derive(Default)]
pub struct SecretCache(Mutex<HashMap<(String, String), Entry>>);

#[derive(Default)]
struct Entry {
    /// Swapped out when the Secret changes, so that a read then in flight fills a cell nobody looks at again.
    content: Arc<OnceCell<Option<Arc<Secret>>>>,
    readers: BTreeSet<String>,
}

impl SecretCache {
    pub async fn get(&self, namespace: Namespace<'_>, name: &str, reader: &str) -> Result<Option<Arc<Secret>>> {
        let content = {
            let mut entries = self.0.lock();
            let entry = entries.entry((namespace.name.into(), name.into())).or_default();
            entry.readers.insert(reader.into());
            entry.content.clone()
        };
        let read = || async {
            let secret = namespace.get::<Secret>(name).await?;
            Ok(secret.map(|mut secret| {
                secret.metadata.managed_fields = None;
                Arc::new(secret)
            }))
        };
        content.get_or_try_init(read).await.cloned()
    }

    /// Forgets a Secret that has changed, and returns the datacenters that read it.
    pub fn invalidate(&self, namespace: &str, name: &str) -> BTreeSet<String> {
        let mut entries = self.0.lock();
        let Some(entry) = entries.get_mut(&(namespace.into(), name.into())) else { return BTreeSet::new() };
        entry.content = Arc::default();
        entry.readers.clone()
    }

    pub fn invalidate_all(&self) {
        self.0.lock().values_mut().for_each(|entry| entry.content = Arc::default());
    }

    pub fn forget_reader(&self, namespace: &str, reader: &str) {
        self.0.lock().retain(|(of, _), entry| {
            entry.readers.retain(|name| of != namespace || name != reader);
            !entry.readers.is_empty()
        });
    }
}
