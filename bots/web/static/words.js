// The page's own words, in English and Korean. "page|pages" chooses by `count`.

const WORDS = {
  signIn: ["Sign in", "로그인"],
  signInHint: [
    "Open the link that mydata-bot serve printed, or paste a token.",
    "mydata-bot serve가 출력한 링크를 열거나 토큰을 붙여 넣으세요.",
  ],
  token: ["API or admin token", "API 토큰 또는 관리자 토큰"],
  wrongToken: ["That token is not valid.", "올바른 토큰이 아닙니다."],
  signOut: ["Sign out", "로그아웃"],
  unreachable: ["The server cannot be reached.", "서버에 연결할 수 없습니다."],
  menu: ["Menu", "메뉴"],
  theme: ["Light or dark", "밝게 또는 어둡게"],
  otherLanguage: ["한국어", "English"],
  newConversation: ["New conversation", "새 대화"],
  conversation: ["Conversation", "대화"],
  conversations: ["Conversations", "대화 목록"],
  forget: ["Take off this list", "목록에서 지우기"],
  collection: ["Collection", "컬렉션"],
  cancel: ["Cancel", "취소"],
  close: ["Close", "닫기"],

  // Chat
  welcome: ["Ask your documents.", "문서에 물어보세요."],
  welcomeMarked: ["See the page.", "근거까지 보여 드립니다."],
  modelHint: [
    "Ask in Korean or English. Each quotation in an answer is checked against its page.",
    "한국어나 영어로 물어보세요. 답변의 인용문은 모두 원문 페이지와 대조합니다.",
  ],
  quoteHint: [
    "Ask in Korean or English. You get the best passages word for word, marked on their pages.",
    "한국어나 영어로 물어보세요. 가장 알맞은 원문을 그대로 인용하고 페이지에 표시해 드립니다.",
  ],
  emptyHint: [
    "There are no documents yet. An admin can add PDFs in the library.",
    "아직 문서가 없습니다. 관리자가 문서함에서 PDF를 추가할 수 있습니다.",
  ],
  modelMode: ["AI answers can be wrong: check the page", "AI 답변은 틀릴 수 있으니 원문을 확인하세요"],
  quoteMode: ["Quote mode", "인용 모드"],
  addPdfs: ["Add PDFs", "PDF 추가"],
  listDocuments: ["Documents", "문서 목록"],
  showFirstPage: ["Show page 1 of {document}", "{document} 1페이지 보여줘"],
  whatChanged: ["What changed?", "뭐가 바뀌었어?"],
  help: ["Help", "도움말"],
  question: ["Your question", "질문"],
  placeholder: ["Ask a question…", "궁금한 것을 물어보세요…"],
  scope: ["Where to search", "검색 범위"],
  allDocuments: ["All documents", "모든 문서"],
  send: ["Send", "보내기"],
  reconnecting: ["Connecting again…", "다시 연결하는 중…"],
  askAgain: ["Ask again", "다시 묻기"],

  // Pages
  viewer: ["Page viewer", "페이지 보기"],
  page: ["p. {page}", "{page}쪽"],
  pageAndLabel: ["p. {page}, printed {label}", "{page}쪽 (인쇄 쪽수 {label})"],
  edition: ["Edition {edition}", "{edition}판"],
  oldEdition: ["Edition {edition}, not the current one", "{edition}판, 현행 아님"],
  removedSince: ["No longer in the library", "삭제된 문서"],
  contents: ["Table of contents", "목차"],
  history: ["Revision history, not the rule itself", "개정 이력 (현행 규정 아님)"],
  ocr: ["Read by OCR", "OCR로 읽음"],
  previousPage: ["Previous page", "이전 페이지"],
  nextPage: ["Next page", "다음 페이지"],
  pageNumber: ["Page number", "페이지 번호"],
  zoomIn: ["Zoom in", "확대"],
  zoomOut: ["Zoom out", "축소"],
  asText: ["Show as text", "텍스트로 보기"],
  noText: ["No text was read from this page.", "이 페이지에서 읽은 텍스트가 없습니다."],

  // Library
  library: ["Library", "문서함"],
  documents: ["{count} document|{count} documents", "문서 {count}개"],
  adminsAdd: ["Adding one needs the admin token", "문서 추가에는 관리자 토큰이 필요합니다"],
  drop: ["Drop PDFs here, or choose them", "PDF를 끌어다 놓거나 눌러서 선택하세요"],
  dropHint: [
    "Up to {limit} MB each. A file with a known name becomes its next edition.",
    "파일당 최대 {limit} MB. 같은 이름의 파일은 새 판으로 등록됩니다.",
  ],
  into: ["Add to the collection", "추가할 컬렉션"],
  waiting: ["Waiting…", "대기 중…"],
  uploading: ["Uploading…", "올리는 중…"],
  reading: ["Reading page {done} of {total}", "읽는 중: {total}쪽 중 {done}쪽"],
  added: ["Added", "추가됨"],
  replaced: ["Now edition {edition}", "{edition}판으로 등록됨"],
  unchanged: ["Already here as {document}", "이미 등록된 파일: {document}"],
  refused: ["Not added: {reason}", "추가하지 못했습니다: {reason}"],
  // In English the server's own reason is shown.
  refused_empty: [null, "빈 파일입니다"],
  refused_not_pdf: [null, "PDF가 아닙니다"],
  refused_office: [null, "HWP, Word 등의 문서입니다. PDF로 내보낸 뒤 올려 주세요"],
  refused_damaged: [null, "PDF가 손상되어 읽을 수 없습니다"],
  refused_password: [null, "암호가 걸린 PDF입니다"],
  refused_wrong_password: [null, "암호가 맞지 않습니다"],
  refused_too_large: ["it is over the limit of {limit} MB", "크기 제한 {limit} MB를 넘습니다"],
  passwordField: ["The PDF's password", "PDF 암호"],
  unlock: ["Open and add", "암호 풀고 추가"],
  resembles: [
    "It closely resembles {document}. Does it replace that?",
    "{document} 문서와 매우 비슷합니다. 그 문서를 대체할까요?",
  ],
  replace: ["Replace", "대체"],
  keepBoth: ["Keep both", "둘 다 유지"],
  pages: ["{count} page|{count} pages", "{count}쪽"],
  tables: ["{count} table|{count} tables", "표 {count}개"],
  ocrPages: ["{count} read by OCR", "OCR {count}쪽"],
  unread: ["unreadable: p. {pages}", "읽지 못한 페이지: {pages}"],
  newEdition: ["New edition", "새 판 올리기"],
  makeCurrent: ["Make current", "현행으로 지정"],
  remove: ["Remove", "삭제"],
  confirmRemoval: [
    "Remove {document}, with all its editions? This cannot be undone.",
    "{document} 문서를 모든 판과 함께 삭제할까요? 되돌릴 수 없습니다.",
  ],
  comparing: ["Comparing the editions…", "판을 비교하는 중…"],
  changesFound: [
    "{count} change from edition {old} to {new}|{count} changes from edition {old} to {new}",
    "{old}판에서 {new}판으로 {count}곳이 바뀌었습니다",
  ],
  was: ["Was", "이전"],
  now: ["Now", "현재"],
  removedText: ["Removed", "삭제"],
  addedText: ["Added", "추가"],
};

export function language() {
  return localStorage.getItem("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en");
}

const phraseOf = (name) => WORDS[name]?.[language() === "ko" ? 1 : 0];

export const knows = (name) => Boolean(phraseOf(name));

export function say(name, values = {}) {
  const form = phraseOf(name).split("|").at(values.count === 1 ? 0 : -1);
  return form.replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

/** Fills in the words that index.html asks for. */
export function wordPage() {
  document.documentElement.lang = language();
  for (const node of document.querySelectorAll("[data-say], [data-label]")) {
    const { say: text, label, placeholder } = node.dataset;
    if (text) node.textContent = say(text);
    if (label) node.ariaLabel = say(label);
    if (label && node.matches("button")) node.title = say(label);
    if (placeholder) node.placeholder = say(placeholder);
  }
}
