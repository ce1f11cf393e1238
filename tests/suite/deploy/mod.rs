//! What is under `deploy/`, with the real programs.

mod chart;
mod terraform;
