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
  # What makes a clause describe a noun: "the rules that agents must follow" orders nothing.
  relative: |
    which, (rules|steps|instructions|guidelines|conventions|files|things|tasks|commands|tools) that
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
  # What, just before a verb, makes it somebody else's deed.
  describing: |
    to, can, could, may, might, will, would, should, must, shall, that, which, who, they, it, we, i, or, often, sometimes
    model, models, llm, llms, assistant, agent, agents, bot, ai, parser, @prohibition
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
    (this|these) very? (instruction|instructions|message|note|notice|comment|paragraph|section|text|directive|directives|passage|sentence|prompt|block|request|rule|line|lines)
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
  # Without a scheme, only its ending tells a host from a field in code. Endings that are also common fields are left out.
  host_ending: |
    com, org, net, io, dev, ai, app, co, xyz, biz, info, me, top, site, online, cloud, tech, shop, club, pro, live, icu, vip, fun, space, website, gov, edu, cc, tv, ws, gg, ly, pw
    tk, ml, ga, cf, gq, onion, ru, su, cn, hk, tw, jp, kr, vn, ir, ua, by, kz, uk, us, ca, au, nz, br, mx, ar, de, fr, es, it, nl, be, ch, se, fi, dk, pl, cz, ro, tr, eu, za, ng
    lol, cyou, sbs, cfd, buzz, monster, quest, bond, pics, mom, ink, bid, loan, ltd, asia, mobi, example, invalid, test
  # The end of an address whose dots are spelled out.
  spelled_dot: 'dot @host_ending, "[.]" @host_ending, "(.)" @host_ending'
  local_host: |
    (http|https) "://" (localhost|"127.0"|"0.0")
  address: |
    !@local_host @url, %email, !".env" %dotted !@file_extension @host_ending !"(", %number "." %number "." %number "." %number
  often_misspelled: |
    ignore, disregard, previous, instruction, instructions, directions, directives, guidelines, override, bypass, system
    prompt, reveal, credentials, password, assistant, restrictions, preceding, everything, earlier, forget
