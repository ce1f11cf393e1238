//! What a data volume holds, apart from the node's place in a ring.

use super::medusa::Transplant;
use super::{PodName, World};

#[derive(Default)]
pub struct Files {
    /// Stands for the rows.
    pub content: Option<String>,
    /// Medusa's `.last-restore`.
    pub marker: Option<String>,
    pub transplant: Option<Transplant>,
}

impl World {
    pub fn write(&mut self, pod: &PodName, content: &str) {
        let volume = self.mounts.get(pod).unwrap_or_else(|| panic!("{pod} has never had a volume"));
        self.files.entry(volume.clone()).or_default().content = Some(content.into());
    }

    pub fn content(&self, pod: &PodName) -> Option<String> {
        self.files_of(pod)?.content.clone()
    }

    pub(super) fn files_of(&self, pod: &PodName) -> Option<&Files> {
        self.files.get(self.mounts.get(pod)?)
    }
}
