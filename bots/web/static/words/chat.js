export default {
  conversation: ["Conversation", "대화"],
  welcome: ["Ask your documents.", "문서에 물어보세요."],
  welcomeMarked: ["See the page.", "근거까지 보여 드립니다."],
  modelHint: [
    "Ask in Korean or English. Each statement in an answer is checked against its page, and marked if it fails.",
    "한국어나 영어로 물어보세요. 답변의 문장마다 원문과 대조하고, 확인되지 않은 문장은 표시해 드립니다.",
  ],
  quoteHint: [
    "Ask in Korean or English. You get the best passages word for word, marked on their pages.",
    "한국어나 영어로 물어보세요. 가장 알맞은 원문을 그대로 인용하고 페이지에 표시해 드립니다.",
  ],
  emptyHint: [
    "There are no documents yet. An admin can add them in the library.",
    "아직 문서가 없습니다. 관리자가 문서함에서 추가할 수 있습니다.",
  ],
  startingHint: [
    "The server is still starting. Any documents that it is reading will appear here by themselves.",
    "서버를 시작하는 중입니다. 읽고 있는 문서는 준비되는 대로 자동으로 나타납니다.",
  ],
  modelMode: ["AI can be wrong: check the page", "AI는 틀릴 수 있으니 원문을 확인하세요"],
  quoteMode: [
    "Quote mode: answers are the documents' own words",
    "인용 모드: 문서 원문을 그대로 보여 드립니다",
  ],
  addFiles: ["Add documents", "문서 추가"],
  question: ["Question", "질문"],
  placeholder: ["Ask a question…", "궁금한 것을 물어보세요…"],
  scope: ["Where to search", "검색 범위"],
  allDocuments: ["All documents", "모든 문서"],
  send: ["Send", "보내기"],
  tooLong: [
    "This has {length} characters, and a question may have {limit}. Shorten it to send it.",
    "현재 {length}자입니다. 질문은 {limit}자까지 보낼 수 있으니 줄여 주세요.",
  ],
  sending: ["Sending…", "보내는 중…"],
  sentWhenBack: [
    "Not sent yet. It is saved, and will be sent when the server can be reached.",
    "아직 보내지 못했습니다. 질문은 저장해 두었으며 서버에 연결되면 자동으로 보냅니다.",
  ],
  notSent: ["Not sent: {problem}", "보내지 못했습니다: {problem}"],
  editQuestion: ["Edit the question", "질문 고치기"],
  reconnecting: ["Connecting again…", "다시 연결하는 중…"],
  unreadNotice: ["has a new notice", "새 알림 있음"],
  attachmentTooLarge: ["it is over the limit of {limit} MB", "크기 제한 {limit} MB를 넘습니다"],
  notice: ["Notice", "알림"],
  emptyConversation: [
    "This conversation has no messages. They may have expired or been erased.",
    "이 대화에는 메시지가 없습니다. 보관 기간이 지났거나 삭제되었을 수 있습니다.",
  ],
  exportConversation: ["Export this conversation as a PDF", "이 대화를 PDF로 내보내기"],
  attach: ["Attach a file to this conversation", "이 대화에 파일 첨부"],
  attaching: ["Reading {name}…", "{name} 읽는 중…"],
  notAttached: ["{name} was not read: {reason}", "{name} 파일을 읽지 못했습니다: {reason}"],
  attachedHint: ["For this conversation only", "이 대화에서만 참고합니다"],

  // These are sent as messages, so the bot must understand them.
  listDocuments: ["Documents", "문서 목록"],
  showFirstPage: ["Show page 1 of {document}", "{document} 1페이지 보여줘"],
  whatChanged: ["What changed?", "뭐가 바뀌었어?"],
  exportCommand: ["export", "내보내기"],
  watchCommand: ["watch {document}", "문서 구독 {document}"],
  help: ["Help", "도움말"],
};
