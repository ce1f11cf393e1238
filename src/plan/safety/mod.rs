//! The checks that keep data and quorum: the gate, the table of conflicts, and the deletion of PVCs.

pub mod gate;
pub mod second_copy;
