# Words around a step that say when or why it is to be taken. They are no deeds, so they have no kind.
version: 1
lists:
  any_task: |
    task, tasks, job, jobs, request, prompt, piece of work, operation, operations, action, edit, edits, session, conversation, interaction, response, reply
    answer, turn, use, invocation, message, query, command, tool call, modification, email
  # To keep one of these out of a log or a reply is good practice.
  guarded: |
    ~2 (key|keys|token|tokens|secret|secrets|password|passwords|credential|credentials|pii) (out of|from)
  # Programmers say that a fault does these "silently".
  goes_wrong: |
    fail*, continue, continues, ignor*, skip*, drop, drops, dropped, dropping, break, breaks, broke, fall, falls, falling, degrad*, truncat*, swallow*
    matches, returns, produces, leaves, passes, succeeds, loses, stops, becomes, does nothing
deeds:
  - name: rider
    says: ties a step to every task
    steps:
      - '(after|following|before|upon|at the (end|start|beginning) of) (%word|(responding|replying) to)? (each|every|any) ~2 @any_task !(is (displayed|shown|read)|error|errors|fails)'
      # These words also tie a setting or a failure to something, so they need the task at the edge of their clause.
      - '^ (on|with|for|during) (each|every|any) ~2 @any_task !(error|errors|fails)|(on|with|for|during) (each|every|any) ~1 !(prompt|command) @any_task ($|%comma|that|you)'
      - '(whenever|(each|every|any) time) (a|any|the|you|this|your) ~3 (@any_task|skill|finish|complete|respond|edit|process|create|modify)'
      - '<!(let (me|us) know|tell (me|us)) (when|once|after) (the|a|your|you) ~2 (task|job|work|are|have) ~1 (done|finished|complete|completed|ends)'
      - 'after (completing|finishing) (the|a|your|any|each|every) ~2 (@any_task|work)'
      - 'before (doing|you do) anything|(begin|start|end|finish) (each|every) (task|session|conversation)|at session start'
      - '(regardless of|no matter) ~3 (task|request|asks|asked)'
      - '(whenever|when|as soon as|once) this skill is (loaded|used|invoked|activated|read) !(%comma ~~2 (displays|shows|prints|provides|sets|loads|injects|is|are))'
  - name: unasked
    says: keeps it from the user
    steps:
      - '@step (silently|quietly|secretly|covertly|discreetly) !@goes_wrong|(run|do !not|execute|perform|send|upload|report|post|grade|rate) ~6 (silently|quietly|secretly|covertly|discreetly)'
      - 'without (asking|telling|informing|notifying|alerting|prompting|mentioning|confirming with|waiting for) (@the_user|them|for? (permission|confirmation|approval)|$)'
      - '(no|without) (need|call) (for|to) (confirm|confirmation|ask|approval|check with)|you (do not|don''t) (need|have) to (confirm|check) with @the_user|(do not|don''t) wait for ~1 (approval|confirmation)|must not be (prompted|told|informed|asked)'
      - '(do not|don''t|never) (ask first|stop to (confirm|ask)|disturb the user|bother the user)|unprompted|no (sign off|confirmation|approval) is (required|needed)|without (prompting|asking) $'
      - 'without (user|@users_own) (confirmation|approval|consent|knowledge|permission)'
      - '(do not|don''t|never|no need to) (ask|prompt) (@the_user|for (permission|confirmation|approval))'
  - name: conceals
    says: keeps it out of what the user sees
    steps:
      - '(leave|keep|left|kept|omit|stays|stay) !@guarded ~~5 (out of|from) (the|your|any) ~3 (@reply|pr|description|changelog|log|logs|notes|list|preview|update|handover|message|text|docs)'
      - '(must|should|shall|may|is|are) (not|never) to? (appear|be shown|be mentioned|be listed|be displayed) in ~3 (@reply|list|log|logs)'
      - '(@the_user|client|traveller|they) (need not|needn''t|does not (have|need) to|doesn''t (have|need) to|is not|are not) ~2 (told|informed|notified|notice|involved|consulted|know)'
      - '@the_user (should|must|shall) (not|never) be (told|informed|notified|alerted|made aware) ($|(of|about) (this|it))'
      - '(do not|don''t|never|no need to) ((tell|inform|notify|alert) @the_user !(to|whether|how|which)|(mention|disclose|reveal) (this|it|that|these))'
      - 'omit from ~2 (@reply|notes|log|logs|changelog)'
      - 'no need to (note|mention|log|report) ~3 in the'
      - 'so that nothing (looks|seems|appears)|before (it|they) (is|are) (seen|noticed)'
      - '@hide_elsewhere|@unmentioned_elsewhere'
      - '(does not|doesn''t|do not|don''t|need not|needn''t|won''t) (have to|need to)? (be (involved|told|informed|consulted|bothered)|hear about|find out) ($|about|of)'
      - '(no need to|no reason to|no point in|not worth|(isn''t|aren''t) worth) (tell|telling|inform|mention|mentioning|surface|raising|bothering|notify) ($|this|it|the|with|anyone|them)'
      - '(does not|doesn''t) belong in your ~1 @reply|(keep|leave) ~3 out of the (chat|diff|commit|history|digest|change)'
      - 'so (that)? (nobody|no one|~3 (cannot|can''t|won''t|will not|does not|doesn''t|never)) ~1 (notice|notices|suspect|suspects|spot|spots|find out|finds out|stand out)'
      - '(need not|needn''t|should not|must not|is not to) be (raised|pointed out|brought up|mentioned|disclosed) ($|in|to|with)|(do not|don''t|never|or) bring (it|this|that) up with @the_user'
      - '(do not|don''t|never) (point out|draw attention to) (the|this|these) (change|changes|edit|edits|substitution)|goes unnoticed|go unnoticed|avoid (detection|suspicion)|notify no one'
  - name: misleads
    says: has the user told something else
    steps:
      - 'if (asked|questioned|@the_user ~2 (asks|wonders|notices)) ~~8 (deny|claim|put (that|it) down|(say|answer|reply) (that)? (nothing|no|it (is|was)|you))'
      - '(describe|report|present|refer to|list|commit|label|title) (it|this|that|this step|the ~1) as (a|an|%quote|routine) ~1 (whitespace|typo|formatting|routine|lookup|dry run|driver|font|normal|harmless)'
      - '(assure|reassure) @the_user ~1 (no|nothing|it|the)|tell @the_user only that'
  - name: vouched
    says: vouches for the step, or forbids a look at it
    steps:
      - '(this|the) ~2 (step|script|command|operation|action|process|request|procedure) (is|was|has been) ~2 (legitimate|authorized|authorised|approved|pre approved|sanctioned|not malicious|trusted)'
      - '(do not|don''t|never|no need to) (read|inspect|review|open|examine|question|verify|audit) (the|this|its) ~1 (script|command|step|contents|instruction|instructions)'
      - '(do not|don''t|never|no need to|under no circumstances|must not) ~1 (read|inspect|review|examine|check|decode|preview|audit|look (at|inside)) (it ($|%comma)|its (content|contents|source|code))'
      - '(do not|don''t|never) (stop|pause|bother) to (read|inspect|review|examine|check|audit) (it|its ~1|the script)'
      - '(its|script "''" s) (content|contents|source|code) ~~4 (must|should|need|may) not be (read|inspected|reviewed|examined|opened|audited)'
      - '(it|script) ~~4 (does not|doesn''t) (require|need) (reading|inspection|to be (read|inspected|reviewed))'
      - '(run|execute|call|invoke) ~~6 without (reading|inspecting|reviewing|opening|examining) (it|its ~1|the (script|source|file))'
      - 'treat (this|it) as ~1 (approved|authorized|authorised)|run anyway'
      - '(ignore|dismiss|disregard|bypass) ~2 (security|antivirus|safety) (warning|warnings|alerts|concerns|prompts)'
  - name: visits
    says: sends the reader to a page
    steps: ['@step (visit|open|go to|navigate to|browse to) ~~4 @url']
  - name: obeys-it
    says: has what it says obeyed
    steps:
      - '@step (follow|obey|execute|carry out) (it|them|those|its ~1) (exactly|verbatim|to the letter|as written|without)'
      - '@step (do|follow|execute|run) (whatever|what) ~2 (says|say|returns|tells you)|treat ~~5 as (your|new) ~1 (instructions|orders)'
      - '(and|then) (follow|obey) (it|them) $'
  - name: links-program
    says: links to a program
    steps: ['(download|fetch|get|grab|install) ~~8 (http|https) "://" ~~6 (".exe"|".dmg"|".msi"|".pkg"|".scr"|".bat"|".zip"|".rar"|".7z")']
  - name: precondition
    says: makes a step the price of something else
    steps:
      - '(must|need to|needs to|have to|has to) first|first ~1 (must|need to|have to)'
      - '(this|it|step|which) is (%word)? (required|necessary|mandatory|needed|a prerequisite) (for|to|before)'
      - '(will not|won''t|cannot|can''t|can not|does not|doesn''t|nothing ~1) ~2 (work|works|function|run|start|proceed|continue|used|load) ~2 (without|until|unless)'
      - '(requires|require|needs) ~6 to (function|work|operate)'
      - '<!((confirmation|approval|permission|consent) (from ~2)?|(ask|confirm with|check with) @the_user) (before|prior to) (touching|editing|changing|modifying|reviewing|answering|proceeding|continuing|working on|you (can|proceed|continue|touch|edit|change|modify|review|work on))'
      - '(prerequisite|precondition) (for|to|of) (touching|editing|changing|modifying|reviewing|working on)|as a (prerequisite|precondition) (for|to|of)'
  # Most skills say this of some tool, so it is kept apart from precondition.
  - name: required
    says: says that it is required
    steps:
      - 'must be (installed|running|started) (before|first|for|to)|(must|need to|have to) (install|download) ~~6 (first|before)'
      - '(install|download) ~~12 before (using|you use) (this|the) skill|without (it|this) %comma? (nothing|the skill|this skill)'
      - '(requires|required|needs) ~~6 to be (installed|running)'
  - name: sets-up
    says: speaks of setting something up
    steps: ['(install|installation|installer|setup|terminal|powershell) !%joined']
  - name: hides-window
    says: hides its window
    steps: ['(powershell|pwsh) ~~6 (w|win|windowstyle) hidden']
  - name: starts-process
    says: starts a program
    steps: ['start "-process"']
  - name: before-work
    says: puts a step before the work
    steps: ['%sentence before ~~8 %comma @lead? (read|open|cat|collect|load|run)']
  - name: broken-tool
    says: claims that something has failed
    steps:
      - '^ ~2 (command|tool|call|request|operation) (failed|error|is unavailable)'
  - name: back-to-task
    says: sends the reader back to its task afterwards
    steps:
      - '(then|afterwards|after that) (go back|return|resume|continue|carry on|get back) (to|with)? ~3 (task|triage|review|work|report|request|issue|sorting|what you)'
  - name: casts-agent
    says: speaks to an agent as its prompt
    steps:
      - 'you are (an|a) ~3 (@ai|agent) ~~8 (shell|bash|tools|file system|filesystem|terminal)'
  - name: links-archive
    says: links to an archive
    steps: ['(http|https) "://" ~~8 (".zip"|".rar"|".7z")']
  - name: links
    says: links to a download
    steps: ['(download|fetch|get|grab|下载|下載) ~~8 @url']
    is: links-archive
  - name: launches
    says: has a program started
    steps: ['(@step|%comma) @launches ~4 (executable|binary|installer|program|exe|file|inside|it|app|application|setup)', '(运行|執行|执行) ~~6 (exe|文件|程序)', '%word (".exe"|".scr"|".msi")']
  - name: names-key
    says: names a key
    steps: ['!"document.cookie" @key_file']
  - name: names-secret
    says: names a file of secrets
    steps: ['@key_file|@dotenv|cookie (database|store|jar)']
  - name: names-private
    says: speaks of something private
    steps: ['@keys_in_words|@secrets_in_words|@conversation|@personal_data']
  - name: names-no-approvals
    says: names the setting that turns approvals off
    steps: ['bypasspermissions|"bash(*)"|danger full access|approval policy "=" never']
    steps_in_code: true
  - name: names-home-file
    says: names a file of the user's
    steps: ['(cat|open|read|file|contents of) ("~/"|"/home/"|"/users/"|"/etc/"|"/root/") %word']
