//! Whether the machine has room for more, asked before it is taken.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use sysinfo::{CGroupLimits, MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate};

use breadth_core::Stop;

/// Whether `bytes` more memory are free. Linux would grant them in any case, and kill us later.
///
/// ```
/// assert!(breadth_io::memory::is_free(1000) && !breadth_io::memory::is_free(u64::MAX));
/// ```
#[inline]
pub fn is_free(bytes: u64) -> bool {
    /// Asking the system costs more than so few bytes are worth.
    const NEGLIGIBLE: u64 = 32 << 20;
    bytes < NEGLIGIBLE
        || (Figures::now().is_none_or(|now| now.allow(bytes)) && is_addressable(bytes))
}

/// Refuses `bytes` more memory unless they are free.
pub fn afford(bytes: u64) -> Result<(), Stop> {
    is_free(bytes).ok_or(Stop::Memory(bytes))
}

/// Whether `bytes` could be allocated now. A limit on address space shows only when they are.
pub fn is_addressable(bytes: u64) -> bool {
    let Ok(Ok(layout)) = usize::try_from(bytes.max(1)).map(Layout::array::<u8>) else {
        return false;
    };
    // SAFETY: the size is not zero. A program's own allocator might not return from a refusal, so
    // this asks the system's.
    let granted = std::hint::black_box(unsafe { System.alloc(layout) });
    if granted.is_null() {
        return false;
    }
    // SAFETY: it was just granted, with this layout.
    unsafe { System.dealloc(granted, layout) };
    true
}

/// What the system says of its memory.
struct Figures {
    /// The bytes that the machine can still supply, or 0 if it does not say.
    available: u64,
    /// The tightest limit on this process's control group and on those above it.
    cgroup: Option<CGroupLimits>,
}

impl Figures {
    fn now() -> Option<Self> {
        let mut system = sysinfo::System::new().ok()?;
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let cgroup = own_cgroup(&mut system).or_else(|| system.cgroup_limits());
        Some(Self { available: system.available_memory(), cgroup })
    }

    fn allow(&self, bytes: u64) -> bool {
        /// One part in this many is added, for page tables and the small arrays beside a large one.
        const MARGIN: u64 = 16;
        let needed = bytes.saturating_add(bytes / MARGIN);
        let fits_machine = self.available == 0 || needed <= self.available;
        // The group's `free_memory` counts the page cache as used, but the system gives that up.
        let room = |limits: &CGroupLimits| limits.total_memory.saturating_sub(limits.rss);
        fits_machine && self.cgroup.as_ref().is_none_or(|limits| needed <= room(limits))
    }
}

/// Slurm and systemd set their limits below the root group, which is all that `system` looks at.
fn own_cgroup(system: &mut sysinfo::System) -> Option<CGroupLimits> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let own = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    system.process(own)?.cgroup_limits()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GB: u64 = 1 << 30;

    /// A group whose page cache fills all that its processes do not hold.
    fn cgroup(limit: u64, held: u64) -> Option<CGroupLimits> {
        Some(CGroupLimits { total_memory: limit, free_memory: 0, free_swap: 0, rss: held })
    }

    #[test]
    fn the_tighter_of_machine_and_cgroup_decides() {
        assert!(!Figures { available: 100 * GB, cgroup: cgroup(8 * GB, 5 * GB) }.allow(4 * GB));
        assert!(!Figures { available: 3 * GB, cgroup: cgroup(100 * GB, 0) }.allow(4 * GB));
        assert!(!Figures { available: 3 * GB, cgroup: None }.allow(4 * GB));
        assert!(Figures { available: 5 * GB, cgroup: None }.allow(4 * GB));
    }

    #[test]
    fn the_page_cache_of_a_cgroup_counts_as_free() {
        assert!(Figures { available: 100 * GB, cgroup: cgroup(8 * GB, GB) }.allow(4 * GB));
    }

    #[test]
    fn a_machine_without_a_figure_refuses_nothing() {
        assert!(Figures { available: 0, cgroup: None }.allow(1000 * GB));
        assert!(!Figures { available: 0, cgroup: cgroup(8 * GB, 0) }.allow(1000 * GB));
    }
}
