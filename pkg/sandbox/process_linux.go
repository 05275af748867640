package sandbox

import "syscall"

// childAttributes keeps Ctrl-C away from a child, which the sandbox stops itself, and ends the child if the sandbox
// is killed.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
