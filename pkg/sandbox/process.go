package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// Process is a program that the sandbox runs, with its output in a log file.
type Process struct {
	Name string
	// Args and Env take effect at the next Start.
	Args []string
	Env  []string

	program string
	dir     string
	crashed func(error)
	// restarts is set if an end that nobody asked for is followed by a new start, as a kubelet would see to.
	restarts bool

	mu     sync.Mutex
	cmd    *exec.Cmd
	killed atomic.Bool
	exited chan struct{}
}

// Start runs the program, unless it is running.
func (p *Process) Start() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cmd != nil {
		return nil
	}
	return p.start()
}

func (p *Process) start() error {
	log, err := os.OpenFile(p.LogPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()

	cmd := exec.Command(p.program, p.Args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.dir, log, log
	// The user's environment stays out, and with it their kubeconfig, proxies and cloud credentials.
	cmd.Env = append([]string{"HOME=" + p.dir, "GORACE=halt_on_error=1"}, p.Env...)
	cmd.SysProcAttr = childAttributes()
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("starting %s: %w", p.Name, err)
	}
	exited := make(chan struct{})
	p.cmd, p.exited = cmd, exited
	p.killed.Store(false)
	go func() {
		defer close(exited)
		_ = cmd.Wait() // The process state says how it ended.
		if p.restarts {
			time.AfterFunc(time.Second/2, func() { p.restart(cmd) })
		} else if !p.killed.Load() {
			p.crashed(fmt.Errorf("%s of %s ended (%s). Its log ends:\n%s",
				p.Name, filepath.Base(p.dir), cmd.ProcessState, p.LogTail(15)))
		}
	}()
	return nil
}

// restart does nothing for a program that has been ended on purpose.
func (p *Process) restart(ended *exec.Cmd) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cmd != ended {
		return
	}
	if err := p.start(); err != nil {
		p.crashed(err)
	}
}

// Kill ends the program as a crash would, and waits until it is gone.
func (p *Process) Kill() {
	p.end(syscall.SIGKILL)
}

// Terminate lets the program clean up first.
func (p *Process) Terminate() {
	p.end(syscall.SIGTERM)
}

func (p *Process) end(signal os.Signal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cmd == nil {
		return
	}
	p.killed.Store(true)
	_ = p.cmd.Process.Signal(signal) // It fails only for a process that is gone already.
	<-p.exited
	p.cmd = nil
}

// Pause makes the program stand still for as long as something else is done.
func (p *Process) Pause(during func() error) error {
	pid := p.PID()
	if err := syscall.Kill(pid, syscall.SIGSTOP); err != nil {
		return err
	}
	return errors.Join(during(), syscall.Kill(pid, syscall.SIGCONT))
}

// PID is that of the program, which must be running.
func (p *Process) PID() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.cmd.Process.Pid
}

// LogPath is the file that holds the program's output.
func (p *Process) LogPath() string {
	return filepath.Join(p.dir, p.Name+".log")
}

// LogTail is the last lines of the program's output.
func (p *Process) LogTail(lines int) string {
	log, err := os.ReadFile(p.LogPath())
	if err != nil {
		return err.Error()
	}
	all := strings.Split(strings.TrimSpace(string(log)), "\n")
	return strings.Join(all[max(0, len(all)-lines):], "\n")
}
