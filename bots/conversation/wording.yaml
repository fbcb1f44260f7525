# The bot's own words, in Markdown. Korean bold must not end on punctuation before a particle.

working: {en: "Working on it…", ko: "확인하고 있습니다…"}
step_search: {en: "Searching: {detail}", ko: "검색 중: {detail}"}
step_read: {en: "Reading {detail}", ko: "읽는 중: {detail}"}
step_show: {en: "Opening {detail}", ko: "여는 중: {detail}"}
step_list: {en: "Listing the documents", ko: "문서 목록 확인 중"}
step_compare: {en: "Comparing editions of {detail}", ko: "판 비교 중: {detail}"}
step_plugin: {en: "Asking {detail}", ko: "호출 중: {detail}"}
step_repair: {en: "Checking the quotations again", ko: "인용문 다시 확인 중"}
step_download: {en: "Fetching the file", ko: "파일 받는 중"}
step_pages:
  en: "Reading {document}: {done} of {total} pages"
  ko: "읽는 중: {document} ({total}쪽 중 {done}쪽)"

# Answers
quotations:
  en: "**Quoted from the documents**, word for word:"
  ko: "**문서 원문**을 그대로 인용합니다:"
weak_match:
  en: "**Weak match: this may not be in these documents.** The nearest passages, word for word:"
  ko: "**일치도가 낮아 문서에 답이 없을 수 있습니다.** 가장 가까운 원문을 그대로 인용합니다:"
nothing_found:
  en: "**Not in these documents.** Nothing matched; try the words that they would use."
  ko: "**이 문서들에서 찾지 못했습니다.** 문서에 쓰였을 법한 용어로 다시 물어보세요."
not_in_documents: {en: "**Not in these documents.**", ko: "**이 문서들에는 없는 내용입니다.**"}
nearest_pages: {en: "The nearest pages:", ko: "가장 가까운 페이지:"}
model_down: {en: "The chat model is not available just now.", ko: "지금은 대화 모델을 사용할 수 없습니다."}
check_failed:
  en: "The model's answer could not be verified against the pages, so it is not shown."
  ko: "모델의 답변이 원문과 일치하는지 확인되지 않아 표시하지 않습니다."
unsupported:
  en: "⚠️ **Not verified.** The cited passages do not contain: {figures}"
  ko: "⚠️ **확인되지 않은 답변입니다.** 인용한 원문에 없는 값: {figures}"
checked:
  en: "Written by AI; each quotation was found on its page."
  ko: "AI가 작성했으며, 인용문은 모두 해당 페이지에서 확인했습니다."
uncited:
  en: "Written by AI, and not backed by any page."
  ko: "AI가 작성했으며, 문서에 근거한 내용이 아닙니다."
without_reranker: {en: "Searched without the reranker.", ko: "재정렬 모델 없이 검색했습니다."}
without_vectors: {en: "Searched without vectors.", ko: "벡터 검색 없이 검색했습니다."}
role_contents: {en: "table of contents", ko: "목차"}
role_history: {en: "revision history, not the rule itself", ko: "개정 이력 (현행 규정 아님)"}
file_not_read:
  en: "I have not read {names}: I answer only from the library. An admin can add a PDF with `ingest`."
  ko: "첨부 파일({names})은 읽지 않았습니다. 등록된 문서로만 답하며, PDF는 관리자가 `ingest`로 추가할 수 있습니다."

# Pages
page: {en: "p. {page}", ko: "{page}쪽"}
page_and_label: {en: "p. {page}, printed {label}", ko: "{page}쪽 (인쇄 쪽수 {label})"}
current_edition: {en: "edition {number}", ko: "{number}판"}
other_edition: {en: "edition {number}, not the current one", ko: "{number}판, 현행 아님"}
taken_as_viewer:
  en: "Counted as a PDF viewer counts. For the number on the page, say “printed page {page}”."
  ko: "PDF 뷰어 기준입니다. 페이지에 적힌 번호로 찾으려면 “인쇄 {page}쪽”이라고 말씀해 주세요."
taken_as_printed:
  en: "Taken as the number printed on the page."
  ko: "페이지에 인쇄된 번호 기준입니다."
no_such_page:
  en: "{document} has no page {page}: it has pages 1 to {pages}."
  ko: "{document}에는 {page}쪽이 없습니다. 1쪽부터 {pages}쪽까지 있습니다."
picture_failed:
  en: "I could not send the picture of that page."
  ko: "페이지 이미지를 보내지 못했습니다."
which_document: {en: "Which document do you mean?", ko: "어느 문서를 말씀하시나요?"}

# Refusals and failures
cannot: {en: "I cannot do that: {reason}", ko: "처리할 수 없습니다: {reason}"}
failed:
  en: "Something went wrong, and I could not answer. Please ask again; an admin can look up turn {turn} in the log."
  ko: "오류가 생겨 답하지 못했습니다. 다시 질문해 주세요. 관리자는 로그에서 turn {turn}을 확인할 수 있습니다."
admins_only:
  en: "Only admins can do that. Your user id is {user}; the operator can add it to {setting}."
  ko: "관리자만 할 수 있습니다. 사용자 ID는 {user} 이며, 운영자가 {setting} 설정에 추가하면 됩니다."
outsiders:
  en: "I do not answer where people outside the organisation can read it. The operator can allow that with ALLOW_SHARED_CHANNELS."
  ko: "조직 외부와 공유된 대화에서는 답하지 않습니다. 운영자가 ALLOW_SHARED_CHANNELS 설정으로 허용할 수 있습니다."
too_long:
  en: "That message is too long. Please keep a question under {limit} characters."
  ko: "메시지가 너무 깁니다. 질문은 {limit}자 이내로 보내 주세요."
slow_down:
  en: "Sorry, I can take {limit} messages a minute from each person. Please ask again in a moment."
  ko: "죄송합니다. 한 분당 1분에 {limit}개까지 받을 수 있습니다. 잠시 후 다시 질문해 주세요."

# Buttons
button_helpful: {en: "Helpful", ko: "도움 됨"}
button_unhelpful: {en: "Not helpful", ko: "도움 안 됨"}
button_ask_person: {en: "Ask a person", ko: "담당자에게 묻기"}
button_run_plugin: {en: "Run it", ko: "실행"}
button_cancel: {en: "Cancel", ko: "취소"}
button_replace: {en: "Replace {document}", ko: "대체: {document}"}
button_keep_both: {en: "Keep both", ko: "둘 다 유지"}
button_expired: {en: "That button no longer works.", ko: "더 이상 사용할 수 없는 버튼입니다."}
not_your_button: {en: "That choice is for someone else to make.", ko: "다른 분만 선택할 수 있는 버튼입니다."}
already_chosen: {en: "That has been decided already.", ko: "이미 선택되었습니다."}
thanks_for_vote: {en: "Thank you, noted.", ko: "의견 감사합니다."}
cancelled: {en: "Cancelled. Nothing was run.", ko: "취소했습니다. 아무것도 실행하지 않았습니다."}

# Plugins
confirm_plugin:
  en: "{title} makes changes, so it runs only if you confirm. Its exact input:"
  ko: "{title}: 실제로 변경을 일으키므로 확인하셔야 실행합니다. 입력 내용:"
plugin_says: {en: "From the plugin {title}:", ko: "플러그인 {title}의 응답:"}
plugin_failed: {en: "⚠️ The plugin {title} failed: {reason}", ko: "⚠️ 플러그인 {title} 호출 실패: {reason}"}
plugin_debug: {en: "Debug: input and output of {title}", ko: "디버그: {title} 입력과 출력"}
plugin_interrupted:
  en: "I was interrupted while calling {title}, and cannot tell whether it ran. I have not called it again: please check."
  ko: "{title} 호출 중에 중단되어 실행 여부를 알 수 없습니다. 다시 호출하지 않았으니 직접 확인해 주세요."
used_plugins:
  en: "Uses plugin output ({titles}), which is not from the documents."
  ko: "플러그인({titles})의 응답을 사용했으며, 이는 문서 내용이 아닙니다."
plugin_list: {en: "Plugins:", ko: "플러그인:"}
no_plugins: {en: "No plugins are set up (PLUGINS_FILE).", ko: "설정된 플러그인이 없습니다 (PLUGINS_FILE)."}
plugins_off_here: {en: "Plugins are off in this channel.", ko: "이 채널에서는 플러그인이 꺼져 있습니다."}
plugins_allowed:
  en: "Plugins may now be used with the collection {collection}."
  ko: "이제 {collection} 컬렉션에서 플러그인을 쓸 수 있습니다."
plugins_denied:
  en: "Plugins are off for the collection {collection}."
  ko: "{collection} 컬렉션에서 플러그인을 껐습니다."

# The library
no_documents:
  en: "There are no documents here yet. An admin can add a PDF with `/mydata-ingest`."
  ko: "아직 문서가 없습니다. 관리자가 `/mydata-ingest`로 PDF를 추가할 수 있습니다."
documents: {en: "Documents ({count}):", ko: "문서 {count}개:"}
document_line: {en: "- {document}: {pages} pages, edition {edition}", ko: "- {document}: {pages}쪽, {edition}판"}
added: {en: "Added {document}.", ko: "{document} 문서를 추가했습니다."}
unchanged: {en: "Unchanged: the library has this file as {document}.", ko: "이미 등록된 파일입니다: {document}."}
replaced:
  en: "Replaced: {document} is now edition {edition}. Ask “what changed?” to compare."
  ko: "{document} 문서를 {edition}판으로 등록했습니다. “뭐가 바뀌었어?”라고 물으면 비교해 드립니다."
in_collection: {en: "Collection: {collection}.", ko: "컬렉션: {collection}."}
report:
  en: "Pages: {pages}, tables: {tables}, read by OCR: {ocr}, unreadable: {unread}."
  ko: "전체 {pages}쪽, 표 {tables}개, OCR {ocr}쪽, 읽지 못한 페이지 {unread}쪽."
unread_pages: {en: "Not read: {pages}.", ko: "읽지 못한 페이지: {pages}."}
refused: {en: "{document} was not added: {reason}", ko: "{document} 파일을 추가하지 못했습니다: {reason}"}
refused_empty: {ko: "빈 파일입니다"}
refused_not_pdf: {ko: "PDF가 아닙니다"}
refused_office: {ko: "HWP, Word 등의 문서입니다. PDF로 내보낸 뒤 올려 주세요"}
refused_damaged: {ko: "PDF가 손상되어 읽을 수 없습니다"}
refused_password: {ko: "암호가 걸린 PDF입니다. 암호는 Slack 대화 상자, 웹 화면, --password로 입력할 수 있습니다"}
refused_wrong_password: {ko: "암호가 맞지 않습니다"}
refused_too_large: {ko: "크기 제한 {limit} MB를 넘습니다 (MAX_PDF_MB)"}
refused_too_many_pages: {ko: "쪽수 제한 {limit}쪽을 넘습니다 (MAX_PDF_PAGES)"}
refused_bad_name: {ko: "파일 이름은 경로나 제어 문자 없이 1~255자여야 합니다"}
does_it_replace:
  en: "It closely resembles {document}. Does it replace that? Until you say so, both are searched."
  ko: "{document} 문서와 매우 비슷합니다. 그 문서를 대체할까요? 선택하기 전에는 둘 다 검색됩니다."
kept_both: {en: "Both documents stay.", ko: "두 문서를 모두 유지합니다."}
replace_one_at_a_time:
  en: "Only one file can replace a document. Nothing was added."
  ko: "한 문서는 파일 하나로만 대체할 수 있습니다. 아무것도 추가하지 않았습니다."
which_to_remove:
  en: "Which document should be deleted, with all its editions?"
  ko: "어느 문서를 모든 판과 함께 삭제할까요?"
removed: {en: "Removed {document}, with all its editions.", ko: "{document} 문서를 모든 판과 함께 삭제했습니다."}
rolled_back:
  en: "Edition {edition} is the current one: {document}. For another, add “to edition N”."
  ko: "{edition}판이 현행입니다: {document}. 다른 판은 명령 끝에 “2판”처럼 적어 주세요."

# Changes
no_earlier_edition:
  en: "There is no earlier edition to compare with."
  ko: "비교할 이전 판이 없습니다."
no_changes:
  en: "The text of {document} is the same in editions {old} and {new}."
  ko: "{document}: {old}판과 {new}판의 내용이 같습니다."
changes_found:
  en: "Changes in {document} from edition {old} to {new}: {count}. Figures and duties come first."
  ko: "{document}: {old}판에서 {new}판으로 {count}곳이 바뀌었습니다. 수치와 의무가 바뀐 곳부터 보여 드립니다."
more_changes:
  en: "{count} more are listed by `mydata-bot changes` and the API."
  ko: "나머지 {count}곳은 `mydata-bot changes` 명령이나 API로 볼 수 있습니다."
was: {en: "Was, {page}:", ko: "이전 {page}:"}
now: {en: "Now, {page}:", ko: "현재 {page}:"}
removed_text: {en: "Removed, {page}:", ko: "삭제 {page}:"}
added_text: {en: "Added, {page}:", ko: "추가 {page}:"}

# Threads and channels
was_reset: {en: "I have forgotten this conversation.", ko: "이 대화의 기억을 지웠습니다."}
bound: {en: "This channel sees: {collections}", ko: "이 채널에서 볼 수 있는 컬렉션: {collections}"}
bind_in_a_channel:
  en: "Private chats always see the default collection. Say `bind` in a channel."
  ko: "개인 대화에서는 항상 기본 컬렉션만 봅니다. `bind`는 채널에서 사용해 주세요."
experts_are: {en: "The experts here: {names}", ko: "이곳의 담당자: {names}"}
no_experts:
  en: "No experts are set here. An admin can name them with `experts @name`."
  ko: "지정된 담당자가 없습니다. 관리자가 `experts @이름`으로 지정할 수 있습니다."
calling_experts:
  en: "Could a person look at the question above?"
  ko: "위 질문을 담당자께서 확인해 주시겠어요?"
gaps:
  en: "Unanswered and down-voted questions, most frequent first:"
  ko: "답하지 못했거나 도움이 안 된 질문 (많은 순):"
no_gaps: {en: "No unanswered or down-voted questions.", ko: "답하지 못했거나 도움이 안 된 질문이 없습니다."}
help:
  en: |
    Ask me about the team's documents, in Korean or English. I answer with the page.
    - `show page 12 of the handbook`, or `printed page 12`
    - `what changed?` compares a document with its earlier edition
    - `docs` lists the documents, `plugins` the plugins
    - `reset` makes me forget this conversation
    - `도움말` 한국어 안내
  ko: |
    팀 문서에 대해 한국어나 영어로 물어보세요. 근거 페이지와 함께 답합니다.
    - `안내서 12페이지 보여줘`, 또는 `인쇄 12쪽 보여줘`
    - `뭐가 바뀌었어?` 이전 판과 비교
    - `문서 목록`, `플러그인` 목록 보기
    - `초기화` 이 대화의 기억 지우기
admin_help:
  en: |
    For admins:
    - `ingest` with a PDF attached; in full, `ingest into COLLECTION replaces DOCUMENT`
    - `remove DOCUMENT`, `rollback DOCUMENT`
    - `bind COLLECTION, …` sets what this channel sees; `plugins allow COLLECTION`, or `deny`
    - `experts @name …` sets whom “Ask a person” calls
    - `gaps` lists what went unanswered
  ko: |
    관리자 명령:
    - PDF를 첨부하고 `ingest`. 전체 형식은 `ingest into 컬렉션 replaces 문서`
    - `remove 문서` 삭제, `rollback 문서` 이전 판으로 되돌리기
    - `bind 컬렉션, …` 이 채널에서 볼 문서 지정. `plugins allow 컬렉션` 또는 `deny`
    - `experts @이름 …` “담당자에게 묻기”로 호출할 사람 지정
    - `gaps` 답하지 못한 질문 보기
