//go:build unix && !linux

package sandbox

import "syscall"

// childAttributes keeps Ctrl-C away from a child, which the sandbox stops itself.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
