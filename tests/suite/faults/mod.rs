//! The operator under faults. These tests run a seeded sample, or with FAULTS=all, as `cargo lab faults` sets it, all.

mod answers;
mod crashes;
mod end_state;
mod stale_views;
mod trial;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::thread;

const TRIALS_AT_ONCE: usize = 6;

fn is_exhaustive() -> bool {
    std::env::var("FAULTS").is_ok_and(|extent| extent == "all")
}

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_multi_thread().enable_all().build().unwrap().block_on(future)
}

/// Runs each case on a runtime of its own, and fails with the list of those that failed.
fn run_all<C: std::fmt::Debug + Send, T: Send>(cases: Vec<C>, run: impl AsyncFn(&C) -> T + Sync) -> Vec<T> {
    let (cases, results, failed) = (Mutex::new(cases.into_iter()), Mutex::new(vec![]), Mutex::new(vec![]));
    let next = || cases.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..TRIALS_AT_ONCE {
            scope.spawn(|| {
                while let Some(case) = next() {
                    match catch_unwind(AssertUnwindSafe(|| block_on(run(&case)))) {
                        Ok(result) => results.lock().unwrap().push(result),
                        Err(_) => failed.lock().unwrap().push(case),
                    }
                }
            });
        }
    });
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "these failed: {failed:?}");
    results.into_inner().unwrap()
}
