//! The checks that keep data and quorum: the gate, the table of conflicts, and the deletion of PVCs.

pub mod conflicts;
pub mod gate;
pub mod pvc_deletion;
pub mod second_copy;
