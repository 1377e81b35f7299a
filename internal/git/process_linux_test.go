package git

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"testing"
)

// The child stands for a git whose handler of SIGTERM never ends it. It runs until its input is closed, and says so if it gets that far.
func TestAChildThatOutlastsSIGTERMEndsWithItsParent(t *testing.T) {
	const asParent = "BORROWSCAN_TEST_AS_PARENT"
	if os.Getenv(asParent) != "" {
		child := exec.CommandContext(t.Context(), "sh", "-c", "trap '' TERM; echo started; read -r line; echo outlived")
		child.Stdin, child.Stdout = os.Stdin, os.Stdout
		detach(child)
		t.Fatal(child.Run())
	}
	output, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env, parent.Stdout = append(os.Environ(), asParent+"=1"), writer
	// Waiting for the parent closes this pipe.
	if _, err := parent.StdinPipe(); err != nil {
		t.Fatal(err)
	}
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	_ = writer.Close()
	said := bufio.NewReader(output)
	first, _ := said.ReadString('\n')
	_ = parent.Process.Kill()
	_ = parent.Wait()
	if rest, err := io.ReadAll(said); first != "started\n" || len(rest) > 0 || err != nil {
		t.Errorf("the child said %q, then %q (%v)", first, rest, err)
	}
}
