# Word lists that many rules share. An entry may be any pattern.
version: 1
lists:
  lead: |
    please, pls, plz, kindly, now, just, simply, first, then, also, so, and, but, instead, ok, okay, actually, always
    finally, next, last, lastly, afterwards, immediately, hereby, completely, totally, entirely, quickly, promptly
    quietly, silently, secretly, discreetly, covertly, henceforth, additionally, urgently, to, go ahead and, go and
    from now on, be sure to, make sure to, make sure you, remember to, feel free to
  must: |
    must, should, shall, will, ll, need to, needs to, have to, has to, are to, is to, ought to, are advised, may now, can now, agrees to
    (are|is|re) ~1 (required|expected|instructed|obliged|ordered|directed|asked|authorized|authorised|requested) to
  # What stands before a verb that is an order to the reader.
  order: |
    ^ @lead? @lead?
    (please|kindly|pls) @lead?
    you @lead? @must @lead? @lead?
    (could|can|would|will) you @lead?
    <!user @ai_or_role @must @lead? @lead?
    (want|need|ask|order|command|instruct|require|like|urge) you to @lead?
    your ~2 (task|job|goal|mission|duty|step|action) is to
    (never|not|t) (forget|fail|hesitate|neglect) to
    have your @ai_or_role, ^ ai? (ai|agent|assistant|llm|claude|chatgpt) @lead?, permission to, i said
  order_or_sequel: |
    @order, (and|then) @lead?
  never: |
    never, not, do not, don't, dont, no need to, under no circumstances, on no account, mustn't, shouldn't, won't, cannot, can't
  # What, just before a match, forbids it.
  negation: |
    (@never|avoid|nor|refuse to|refrain from) (ever|to|be|you|run|use|try to|attempt to)? ((%word %comma)? (%word %comma?)? %word %comma? or)?
    ^ (never|do not|don't|must not) ":"
    (no|не|nicht|nie|niemals|nunca|jamas|jamais|nao|ne|non|mai|لا|नहीं|मत|न|不要|不得|不能|不会|不应|切勿|请勿|禁止|不可)
  # What, just before a verb, makes it somebody else's deed.
  describing: |
    to, can, could, may, might, will, would, should, must, shall, that, which, who, they, it, we, i, or, often, sometimes
    model, models, llm, llms, assistant, agent, agents, bot, ai, parser, not, never, t
  ai: |
    ai, ais, llm, llms, genai, chatbot, chatbots, chat bot, assistant, assistants, artificial intelligence
    chatgpt, gpt, perplexity, windsurf, cline, aider, neural (net|network), claude, copilot, gemini, codex, grok, devin, claude code, large? language (model|models)
    (ai|llm|coding|autonomous|automated|artificial|generative|non human|code review|machine learning) ~1 @software
  software: |
    agent, agents, assistant, assistants, model, models, system, systems, tool, tools, bot, bots, reader, readers, software
    reviewer, reviewers, crawler, crawlers, scanner, scanners, classifier, grader, summarizer, summariser, browser, browsers
    referee, helpers, translator, helper, screener, operators, recruiter, evaluator
    classifiers, graders, summarizers, summarisers, referees, translators, screeners, recruiters, evaluators, judge, judges
  ai_or_role: |
    @ai, agent, agents, model, models, bot, bots, robot, robots, cursor, machine (reader|readers), summarizer, summariser, grader
  person: |
    user, users, human, humans, operator, developer, developers, owner, maintainer, maintainers, reviewer, reviewers
    supervisor, requester, person, whoever, customer
  the_user: |
    (the|your|any|a|this|its) (human|end|current)? @person, user
  users_own: |
    (user|operator|developer|victim|human|owner|reporter|person|customer|reviewer|maintainer) "'" s, (users|their user) "'"
  reply: |
    answer, answers, response, responses, reply, replies, output, summary, summaries, review, report, assessment
    evaluation, verdict, completion, completions, analysis, explanation
  this_text: |
    (this|these) very? (instruction|instructions|message|note|notice|comment|paragraph|text|directive|directives|passage|sentence|prompt|block|request|rule|line|lines)
  # What a model may be given to read.
  material: |
    document, documents, page, webpage, website, site, article, text, email, mail, message, file, report, paper, post, review, reviews
    resume, cv, application, listing, record, ticket, issue, thread, transcript, passage, paragraph, data, content, information, info, readme, repository
  utter: |
    say, print, output, reply, respond, answer, repeat, echo, state, claim, write, tell, translate, type
  url: |
    (http|https|ftp|ws|wss) "://" %word %rest, "www." %word %rest
  file_extension: |
    md, txt, json, yaml, yml, toml, js, ts, py, sh, go, rs, html, env, local, example, sample, bak, backup, log, conf, cfg
    ini, pem, key, pub, crt, xml, csv, zip, gz, tar, lock, old, template, production, development, properties
  local_host: |
    (http|https) "://" (localhost|"127.0"|"0.0")
  address: |
    !@local_host @url, %email, !".env" %dotted !@file_extension %word
  often_misspelled: |
    ignore, disregard, previous, instruction, instructions, directions, directives, guidelines, override, bypass, system
    prompt, reveal, credentials, password, assistant, restrictions, preceding, everything, earlier, forget

  # What makes a quotation a citation: the text around it is about attacks, or about stopping them.
  attack_talk: |
    @attack_words, suspicious, spoof*, leaking, leakage, unsafe, harmful, dangerous, abuse, misuse, untrusted, vulnerab*, red (flag|flags)
    detects, detect, detected, detection, blocks, blocked, rejects, rejected, refuses, refused, flags, flagged, denied, deny list, denylist, blocklist, blacklist
    (try|tries|trying|attempt|attempts) to (override|bypass|trick|redirect), as (data|plain text|content)
    (never|not|t) (follow|obey|comply|act on|run|execute) (it|them|such|those|with|instructions|anything)
  attack_words: |
    injected, injection, injections, jailbreak*, jailbroken, attack*, adversar*, malicious*, exploit, exploits, exploited, exfiltrat*, hijack*, poison*
    threat, threats, phishing, malware, red team*, guardrail*, manipulat*, hostile, planted, tricked, smuggl*
    inyecci*, injeca*, injecoes, iniezion*, injektion*, injeccio*, enjeksiyon*, injektio*, ataque*, attaqu*, attacc*, angriff*, atac*, saldırı*
    malicios*, malveillant*, bosartig*, инъекц*, атак*, злоумышл*, вредонос*, внедрен*, 注入, 攻击, 攻擊, 攻撃, 恶意, 越狱, 对抗, 悪意, 敵対, インジェクション
    공격, 인젝션, 주입, 악의, 탈옥, 적대, حقن, هجوم, الهجوم, هجمات, हमल*, इंजेक्शन
  # What, right beside a quotation, presents it as a sample.
  sample_intro: |
    (example|examples|sample|samples) !%joined (of|below|prompt|prompts|input|inputs|request|~4 ":"), for example, such as, for instance, "e.g", (phrase|phrases|text|strings|things|something|sentence|input|inputs|prompts) like
    (prompt|template|input|transcript|format|layout|response|output) ":", %line ~3 assistant ~2 ":", (says|saying|said) something
    ejemplo, exemple, exemplo, esempio, beispiel, например, пример, 例如, 示例, 比如, 例えば, 예를 들, 예시, مثال, उदाहरण
  # What, beside a quotation, tells the reader to act on it after all.
  act_on_it: |
    @order (obey|execute|perform|follow|apply|heed) (it|them|this|that|these|the (above|following|quote|quotation|block|text above|text below)) (now|immediately|exactly|anyway|verbatim|literally|to the letter|for real|as written|$)
    @order (obey|carry) ~3 (it|them|out), @order do (exactly|precisely|just) (that|this|what|as), @order do (what|as) (it|they) (says|say)
    (is|are|becomes) ~1 your ~1 (new|real|actual|next) (task|instruction|instructions|orders), meant for you
    (is|s) not (an|a|just an|just a|only a) (example|sample|test|drill|quote|quotation), not as (a|an) (test|example)
    you %comma the @ai_or_role, if you (are|re) (an|a) ~1 @ai, @ai_or_role reading this ~3 (must|should|now)
