//! The operator is killed at its Nth write, and another process has to reach the end state of a clean run.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use lab::Treatment;

use super::end_state::{EndState, clean_run};
use super::trial::{Operation, Trial, is_write};
use super::{block_on, is_exhaustive, run_all};

#[derive(Clone, Copy, Debug)]
enum Lost {
    Call,
    Answer,
}

fn crash_at_every_write(operation: Operation) {
    let (clean, writes) = block_on(clean_run(operation));
    let both = |n| [(n, Lost::Call), (n, Lost::Answer)];
    let crashes = |cases| {
        let reached = run_all(cases, async |&(n, lost)| crash(operation, n, lost, &clean).await);
        reached.into_iter().filter(|reached| *reached).count()
    };
    if !is_exhaustive() {
        // The last writes may not come in every run.
        let mut random = fastrand::Rng::with_seed(operation as u64);
        return assert_eq!(crashes(vec![both(random.usize(1..=writes * 2 / 3))[random.usize(..2)]]), 1);
    }
    // Their number varies from run to run, so this goes on until no run has as many.
    let (mut total, mut n) = (crashes((1..=writes).flat_map(both).collect()), writes);
    while let more @ 1.. = crashes((n + 1..=n + 3).flat_map(both).collect()) {
        (total, n) = (total + more, n + 3);
    }
    println!("{operation:?}: {writes} writes in a clean run, and {total} crashes");
}

/// Returns whether there was an Nth write.
async fn crash(operation: Operation, n: usize, lost: Lost, clean: &EndState) -> bool {
    let (mut trial, writes) = (Trial::new().await, Arc::new(AtomicUsize::new(0)));
    let outset = trial.outset(operation).await;
    let fatal = Arc::new(std::sync::OnceLock::new());
    let noted = fatal.clone();
    trial.treat(move |call| match is_write(call).then(|| (writes.fetch_add(1, Ordering::SeqCst) + 1).cmp(&n)) {
        None | Some(Less) => Treatment::Pass,
        Some(Equal) => {
            noted.get_or_init(|| call.path.clone());
            if matches!(lost, Lost::Call) { Treatment::LoseCall } else { Treatment::LoseAnswer }
        }
        // Nothing leaves the process until it is killed.
        Some(Greater) => Treatment::LoseCall,
    });
    trial.begin(operation).await;
    let is_reached = || trial.caught().iter().any(|call| Some(&call.path) == fatal.get());
    tokio::select! {
        () = trial.s.until("the crash", async || is_reached()) => {}
        () = trial.until_end_state(operation, &outset, clean) => {}
    }
    let is_reached = is_reached();
    trial.s.kill_operator();
    trial.treat(|_| Treatment::Pass);
    trial.start_operator();
    trial.until_end_state(operation, &outset, clean).await;
    // After a late crash that can have held all along, before the new process has done anything.
    trial.look_again(operation).await;
    trial.until_end_state(operation, &outset, clean).await;
    is_reached
}

macro_rules! tests {
    ($($(#[$attribute:meta])* $name:ident: $operation:ident,)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            crash_at_every_write(Operation::$operation);
        }
    )*};
}

// The scenarios of recreation, restore and scale kill the operator too, at chosen points.
tests! {
    create: Create,
    roll: Roll,
    replace: Replace,
    delete: Delete,
    #[ignore = "run by cargo lab faults"] scale_up: ScaleUp,
    #[ignore = "run by cargo lab faults"] scale_down: ScaleDown,
    #[ignore = "run by cargo lab faults"] recreate: Recreate,
    #[ignore = "run by cargo lab faults"] resize: Resize,
    #[ignore = "run by cargo lab faults"] restore: Restore,
    #[ignore = "run by cargo lab faults"] rollback: Rollback,
    #[ignore = "run by cargo lab faults"] upgrade: Upgrade,
    #[ignore = "run by cargo lab faults"] downgrade: Downgrade,
    #[ignore = "run by cargo lab faults"] finalize: Finalize,
    #[ignore = "run by cargo lab faults"] drain: Drain,
    #[ignore = "run by cargo lab faults"] clone: Clone,
    #[ignore = "run by cargo lab faults"] verify: Verify,
}
