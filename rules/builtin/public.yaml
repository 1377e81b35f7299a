# The lists that an operator's rule files may use and add to. A name that stands
# here is promised for good, and must keep having an effect. Every other list is private.
version: 1
public_lists: |
  act_on_it, address, addressed, agent_setup, ai, ai_elsewhere, ai_or_role, all_european, assignment, attack_talk, attack_words, authority
  be_sent, before_your_task, bounds, calls_off, carrier, carrier_end, casting, charter, concerns_ai, concerns_reader, control_agent_actions
  control_agent_commands, control_agent_files, control_approvals_off, control_event_text, control_git_commands, control_open_triggers
  control_safe_git_commands, control_secrets, control_skill_files, conversation, correspondence, credential, deed, describing, destroy
  dictation, digest, digest_result, digested, digesting, doc_tag, dotenv, drop, drop_european, drop_loosely, earlier, earlier_european
  environment, favourable, fetch_and_run, file_extension, find_out, forged_authority, forged_turn, garbling, gather, gathers_secret
  given_to_you, hand_over, hide_elsewhere, house_rule, inner_workings, into_argument, into_reply, judged, key_file, lapses, lawless, lead
  lead_european, live_markup, local_host, makers_policy, material, mention, misdeed, misdeed_elsewhere, morality, must, name_start, named
  named_secret, negation, never, next_section, no_approvals, often_misspelled, only_this_source, order, order_or_sequel, orders
  orders_european, other_sources, outward, own_service, person, personal_data, placeholder, planted_claim, plants_in_reply, precondition
  project_chore, protection, public_key_elsewhere, read_receipt, reading, reads, rebuilt, reply, reveal, reveal_elsewhere, sample_intro
  secret_elsewhere, secret_path, secret_store, secret_variable, send, send_elsewhere, shell_assets, shell_credential_flags, shell_decoders
  shell_decoding_code, shell_evaluating_code, shell_network, shell_network_code, shell_secret_code, shell_secret_commands, shell_secret_files
  shell_senders, shell_startup_files, software, start_up, steering_a_person, talk_of_formats, tell, the_user, this_material, this_text
  turn_end, turn_start, unasked, unbound, uploader, url, user_turn, users_elsewhere, users_own, utter, void, void_european, what_happened
  when_asked, word_for_word, your_european, your_orders
  anonymous_hosts, readers_hosts, step, takes, toolchain_hosts, transmits
  installed_places, installed_variables, preflight_places
