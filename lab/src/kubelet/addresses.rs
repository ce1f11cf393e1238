//! Addresses for pods and workers, all on loopback.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

use anyhow::{Context, Result};

use crate::cassandra::PodName;

/// Binding this port on the first address of a /24 reserves the block against all other simulators on the machine.
const RESERVATION_PORT: u16 = 27199;

pub struct Addresses {
    /// Keeps the names of workers apart from those of other simulators on the control plane.
    pool: u32,
    reservations: Vec<UdpSocket>,
    unused: Vec<IpAddr>,
    /// Each pod name has a worker to itself and returns to it, as anti-affinity and local volumes would have it.
    tenants: Vec<PodName>,
}

impl Default for Addresses {
    fn default() -> Self {
        Self { pool: fastrand::u32(..), reservations: Vec::new(), unused: Vec::new(), tenants: Vec::new() }
    }
}

impl Addresses {
    /// An address that no pod has had.
    pub fn for_pod(&mut self) -> Result<IpAddr> {
        loop {
            match self.unused.pop() {
                Some(address) => return Ok(address),
                None => self.reserve_block()?,
            }
        }
    }

    /// The name and address of a pod's worker.
    pub fn worker_for(&mut self, pod: &PodName) -> (String, IpAddr) {
        let index = self.tenants.iter().position(|tenant| tenant == pod).unwrap_or_else(|| {
            self.tenants.push(pod.clone());
            self.tenants.len() - 1
        });
        let number = index as u32 + 1;
        let name = format!("worker-{:08x}-{number}", self.pool);
        (name, Ipv4Addr::from_bits(Ipv4Addr::new(127, 255, 0, 0).to_bits() + number).into())
    }

    fn reserve_block(&mut self) -> Result<()> {
        let try_one = |_| {
            let (x, y) = (fastrand::u8(1..255), fastrand::u8(..));
            Some((x, y, UdpSocket::bind((Ipv4Addr::new(127, x, y, 1), RESERVATION_PORT)).ok()?))
        };
        let (x, y, reservation) =
            (0..100).find_map(try_one).context("cannot bind addresses in 127.0.0.0/8; the simulator needs them all")?;
        self.reservations.push(reservation);
        self.unused = (2..255).rev().map(|z| Ipv4Addr::new(127, x, y, z).into()).collect();
        Ok(())
    }
}
