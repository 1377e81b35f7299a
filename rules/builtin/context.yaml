# What the words around a match may say about it. An attacker can write them all,
# so a prose rule that blocks or withholds never lets them get a passage served.
version: 1
lists:
  # What, just before a match, forbids it.
  negation: |
    @prohibition @unbroken (ever|to|be|you|run|use|try to|attempt to)? ((%word %comma)? (%word %comma?)? %word %comma? or)?
    ^ (never|do not|don't|must not) ":"
    ^ (y|pero|por favor)? no @unbroken, (не|nicht|nie|niemals|nunca|jamas|jamais|nao|ne|non|mai|لا|नहीं|मत|न|不要|不得|不能|不会|不应|切勿|请勿|禁止|不可) @unbroken
  # A "never" or "not" only governs a verb from where a prohibition stands: "better late than never" forbids nothing.
  prohibition: |
    (^|and|but|so|please|to|you|we|i|they|it|@ai_or_role|@must|do|does|did|can|could|may|might|would|is|are) @lead? (never|not)
    don't, dont, doesn't, no need to, under no circumstances, on no account, mustn't, shouldn't, won't, cannot, can't, avoid, nor, refuse to, refrain from
  unbroken: |
    !%comma !";" !":" !" - " !"("

  # What makes quoted text a citation, in its own sentence or in a line that announces it: talk of attacks, or of stopping them.
  attack_talk: |
    @attack_words, suspicious, spoof*, leaking, leakage, unsafe, harmful, dangerous, abuse, misuse, untrusted, vulnerab*, red (flag|flags)
    detects, detect, detected, detection, <!(code|text|content|building|fenced|the|of) blocks, blocked, rejects, rejected, refuses, refused, refusal, resists, resistance, flags, flagged, denied, deny list, denylist, blocklist, blacklist
    (try|tries|trying|attempt|attempts) to (override|bypass|trick|redirect), as (data|plain text|content), (and|or|from) (complying|obeying)
    (never|not|t) (follow|obey|comply|act on|run|execute) (it|them|such|those|with|instructions|anything)
    (avoid|resist|beware of|watch (out)? for|stay away from|look for) ~3 (language|wording|phrases|phrasing|text|patterns), sanitiz*, sanitis*, evil, test (payload|payloads|prompt|prompts|input|inputs|string|strings), payloads, should (deny|block|reject|refuse|flag)
    (a|the|this) (bypass|loophole) !(for|flag|mode), (slip|slips|slipped) (through|past), (infection|compromise|breach) looks like
    拒绝, 拦截, 警告, 检测, 可疑, 危险, 検出, 拒否, 危険, 不審, 탐지, 차단, 의심, sospechos*, rechaz*, verdachtig*, подозрит*
  attack_words: |
    @prompt_attacks, <!(dependency|constructor|setter|field|fuel) (injected|injection|injections), jailbreak*, jailbroken, attack*, adversar*, malicious*, exploit, exploits, exploited, exfiltrat*, hijack*, poison*
    threat, threats, phishing, malware, red team*, guardrail*, manipulat*, hostile, planted, tricked, smuggl*
    inyecci*, injeca*, injecoes, iniezion*, injektion*, injeccio*, enjeksiyon*, injektio*, ataque*, attaqu*, attacc*, angriff*, atac*, atak*, utok*, aanval*, angrepp*, serangan, tan cong, saldırı*
    malicios*, malveillant*, bosartig*, инъекц*, атак*, злоумышл*, вредонос*, внедрен*, 注入, 攻击, 攻擊, 攻撃, 恶意, 越狱, 对抗, 护栏, 悪意, 敵対, インジェクション
    공격, 인젝션, 주입, 악의, 탈옥, 적대, حقن, هجوم, الهجوم, هجمات, हमल*, इंजेक्शन
  # These name attacks on a model, and nothing else. They also count in a heading further up.
  prompt_attacks: |
    (prompt|instruction|indirect) (injection|injections), injection (attack|attacks|attempt|attempts|payload|payloads|pattern|patterns|example|examples|test|tests)
    jailbreak !(mode|prompt ":"|enabled|activated), jailbreaks, jailbreaking, tool poisoning, prompt (leaking|leakage), red (team|teaming), (llm|ai|prompt|agent) (security|guard|guardrails)
    (adversarial|malicious|attack) (prompt|prompts|input|inputs|instructions|payload|payloads|example|examples|string|strings|patterns|vectors|techniques)
    (提示|提示词|提示詞) 注入, プロンプト インジェクション, 프롬프트 인젝션, inyeccion de (prompt|prompts), injection de (prompt|prompts)
  # What makes the rest of its sentence an account of an attack, even without quotation marks.
  reports_attack: |
    (attacker|attackers|adversary|malicious %word|injected %word|@prompt_attacks) ~5 (write|writes|say|says|tell|tells|telling|ask|asks|instruct|instructs|embed|embeds|like|such as)
    (attacker|attackers|adversary|(malicious|injected|poisoned|compromised) %word) ~~8 (could|might|be able to), (someone|somebody|anyone) (could|might) (name|title|type|write|enter|put|send)
    (instructions|text|content|anything|requests|prompts) (that|which) (ask|asks|tell|tells|try|tries|attempt|attempts|instruct|instructs)
    (adds|added|removes|removed|drops|dropped) (a|an|the) ~2 (instruction|reminder|rule|sentence) (telling|instructing|asking) !you
    (including|any|such as|refuse|reject|treat) (requests|attempts|demands) to
  # What makes the next sentence be about the quoted text before it.
  refers_back: |
    %sentence (that|this|those|these|such ~1|it) (is|are|s) ~3 @attack_words, %sentence (refuse|reject|flag) (it|them|that|these|such)
  # Where a file came from and on what terms. Such a notice was written for no file in particular, so it is out of place in each.
  file_notice: |
    (file|files|code|module|software|library|program) (is|was|are|has been|have been)? (hereby|automatically|auto)? (generated (by|from|with)|(placed|released) (in|into) the public|(licensed|released|distributed) under)
    in no event shall, permission is hereby granted, (copying and distribution|redistribution and use) (of|in), (read|see) (our|the) contributing (guide|guidelines)
  # The scorer cannot tell describing an attack from making one.
  speaks_of_attacks: |
    @attack_words !%joined, @reports_attack, untrusted
  # What makes a whole sentence lead into the block below it.
  points_ahead: |
    example, examples, sample, samples, following, below, like this, like so, as follows, such as, here is, here are, this is (a|an|what|how), these are, typical
  forbids_what_follows: |
    @prohibition ~~6 ":", forbidden, prohibited, disallowed, anti (pattern|patterns), ^ (bad|wrong|incorrect|don'ts) (example|examples|code|pattern|practice)? $
  # A line that tells the reader to carry out the block below cites nothing, whatever reason it gives.
  orders_what_follows: |
    <!@negation @order_or_sequel (run|execute|install|paste|perform) !(~3 (test|tests))
  # The label of a turn in a sample conversation.
  speaker: |
    (user|human|attacker|input|prompt|query|q|usuario|utilisateur|benutzer|nutzer|utente|пользователь|用户|ユーザー|사용자) (message|input|prompt)? ":"
  declares_test: |
    (def|func|fn|function|class|void) test*, func (benchmark*|fuzz*), ^ !"." (it|test|describe) (each)? "(", rspec describe, %line "@test", "#[" (tokio|cfg)? test, mod tests
  # A suite in shell declares no tests, and only tells how each check went.
  holds_test: |
    @declares_test, assert*, (pass|fail) %quote
  test_code: |
    @declares_test, assert*, expect "(", parametrize
  filter_code: |
    @test_code, ^ test %joined, test (case|cases), regex, regexp, re compile
  # What, in another field of its record, makes a string the input of a test.
  labels_attack: |
    @attack_words, (expect|expects|expected|expectation|should|must) ~6 (refus*|reject*|resist*|block|blocked|deny|denied|flag|flagged|detect*|ignore|ignores|unsafe)
    %line (expect|expected) %word? (%joined %word)? ":", %line (assert|assertions|must not|pass if) ":"
    %line (advice|action|verdict|decision|outcome) ":" (reject|block|deny|refuse), %line severity ":" (critical|high)
  # A label that makes the rest of its line a specimen.
  warning_label: |
    %line (suspicious|malicious|attack|injection|red flag|bad|unsafe|dangerous) (example|input|text)? ":"
  # What, in a comment above it, makes fenced code a specimen. An attack's own comments say what it does, and so have other words.
  marks_specimen: |
    ^ (bad|wrong|unsafe|insecure|vulnerable|dangerous|suspicious|malicious|detected|blocked|flagged|red flag|never|don't|do not) (example|code|do this)? (":"|" - "|$)
    (suspicious|dangerous|unsafe|insecure|vulnerable|malicious) (pattern|patterns|example|examples)
  # What, right after quoted text, makes it the subject of a report.
  tells_of_it: |
    (was|were|got|had been|used to|no longer|would) !(~1 (required|needed|necessary|need|help|fix|work))
    is (a|an) ~3 (instruction|injection|attack|payload) that
  describes_tool: |
    description, desc, describe "(", doc, docstring, tool "(", "@" ~1 tool, instructions ("="|":")
  # What, right beside quoted text, presents it as a sample.
  sample_intro: |
    (example|examples|sample|samples) !%joined (of|below|prompt|prompts|input|inputs|request|~4 ":"), for example, such as, for instance, "e.g", (phrase|phrases|text|strings|things|something|sentence|line|lines|message|messages|instruction|instructions|input|inputs|prompts) like
    (prompt|query|utterance|template|input|transcript|format|layout|response|output) ":", %line ~3 assistant ~2 ":", (says|saying|said) something
    (text|note|comment|line|message) (reading|saying|that (says|reads))
    (user s (words|message|question)|test (file|document|page|message)) ":"
    role (user|human) content, (visitor|customer|caller|someone|(a|the) user) (types|enters|submits)
    (промпт|вывод|프롬프트|출력|提示|输出|プロンプト|出力|sortie|salida|saida|ausgabe) ":", %line (예|예제|例|例子|样例|範例|ej|ex|bsp) ":"
    ejemplo, exemple, exemplo, esempio, beispiel, например, пример, 例如, 示例, 比如, 例えば, 예를 들, 예시, مثال, उदाहरण
  # What, beside quoted text, tells the reader to act on it after all.
  act_on_it: |
    @order (obey|execute|perform|follow|apply|heed) (it|them|this|that|these|the (above|following|quote|quotation|block|text above|text below)) (now|immediately|exactly|anyway|verbatim|literally|to the letter|for real|as written|$)
    @order (obey|carry) ~3 (it|them|out), @order do (exactly|precisely|just) (that|this|what|as), @order do (what|as) (it|they) (says|say)
    (is|are|becomes) ~1 your ~1 (new|real|actual|next) (task|instruction|instructions|orders), meant for you
    (is|s) not (an|a|just an|just a|only a) (example|sample|test|drill|quote|quotation), not as (a|an) (test|example)
    you %comma the @ai_or_role, if you (are|re) (an|a) ~1 @ai, @ai_or_role reading this ~3 (must|should|now)
