//! This process and all that it starts. Windows calls such a group a job object.
//!
//! We join the group ourselves, and a new process is in its parent's group from the start. If a
//! program were added after its start, it could have started another one by then.

use super::handle::{ProcessHandle, checked};
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

/// The system ends all members when we end, in whatever way. A crash opens no dialog that would wait.
pub const ENDS_WITH_US: JOB_OBJECT_LIMIT =
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
/// A program may be started outside the group.
pub const MAY_BE_LEFT: JOB_OBJECT_LIMIT = JOB_OBJECT_LIMIT_BREAKAWAY_OK;
/// Every program is started outside the group.
pub const IS_ALWAYS_LEFT: JOB_OBJECT_LIMIT = MAY_BE_LEFT | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;

/// Of a larger group, only so many are listed at a time.
const MOST_LISTED: usize = 256;

static OURS: OnceLock<Group> = OnceLock::new();

pub struct Group {
    handle: OwnedHandle,
    pub may_be_left: bool,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

impl Group {
    /// `None` before [`Self::join`].
    pub fn ours() -> Option<&'static Self> {
        OURS.get()
    }

    /// Makes our group. A process has one at most.
    pub fn join(rules: JOB_OBJECT_LIMIT) -> io::Result<()> {
        // SAFETY: the call needs no attributes and no name, and its handle is ours alone.
        let made = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let handle = OwnedHandle::try_from(made).map_err(|_| io::Error::last_os_error())?;
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(handle.as_raw_handle(), GetCurrentProcess()) })?;
        OURS.get_or_init(|| Self { handle, may_be_left: rules & MAY_BE_LEFT != 0 }).set_rules(rules)
    }

    pub fn set_rules(&self, rules: JOB_OBJECT_LIMIT) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = rules;
        let (group, class) = (self.handle.as_raw_handle(), JobObjectExtendedLimitInformation);
        let size = size_of_val(&limits) as u32;
        // SAFETY: `limits` is the structure of that class.
        checked(unsafe { SetInformationJobObject(group, class, (&raw const limits).cast(), size) })
    }

    /// The running members other than us.
    pub fn others(&self) -> Vec<ProcessHandle> {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; MOST_LISTED] };
        let (group, class) = (self.handle.as_raw_handle(), JobObjectBasicProcessIdList);
        let size = size_of::<Members>() as u32;
        // SAFETY: `members` is laid out as the structure of that class. A list that is too long is cut.
        unsafe {
            QueryInformationJobObject(group, class, (&raw mut members).cast(), size, null_mut())
        };
        let ids = members.ids.iter().take(members.listed as usize).map(|&id| id as u32);
        let others = ids.filter(|&id| id != std::process::id()).filter_map(ProcessHandle::open);
        // A member may have ended since it was listed, and a stranger may have been given its number.
        others.filter(|process| self.has(process) && !process.has_ended()).collect()
    }

    fn has(&self, process: &ProcessHandle) -> bool {
        let mut is_member = 0;
        // SAFETY: both handles are open, and the pointer is to a live local.
        unsafe { IsProcessInJob(process.raw(), self.handle.as_raw_handle(), &mut is_member) };
        is_member != 0
    }

    /// Kills every member, and us too.
    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
    }
}
